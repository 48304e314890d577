package console

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// A post is a message in a channel or a DM.
type post struct {
	panel
	id chat.MessageID
	// withheld is the whole of an edit of which only a line was printed.
	withheld string
}

// printChanges prints what was posted, edited or deleted, and keeps the controls.
func (s *session) printChanges() {
	for _, c := range s.console.takeChanges() {
		s.posts = slices.DeleteFunc(s.posts, func(p post) bool { return p.id == c.id })
		p := post{panel: panel{c.place, []chat.Message{c.message}}, id: c.id}
		audience := s.words.Say("channel {channel}", c.place.channelName())
		if user, isDM := c.place.dmUser(); isDM {
			audience = s.words.Say("DM to {who}", s.people.nameOf(user))
		}
		switch c.action {
		case posted:
			s.printMessages(audience, c.message)
		case edited:
			p.withheld = s.printEdit(s.words.Say("{audience}, edited", audience), c.message)
		case deleted:
			s.printMessages(s.words.Say("{audience}, an earlier message deleted", audience))
		}
		if len(c.message.Rows) > 0 || p.withheld != "" {
			s.posts = append(s.posts, p)
		}
	}
}

// printEdit returns the whole edit if it printed only the first line. Files are saved either way.
func (s *session) printEdit(heading string, m chat.Message) (withheld string) {
	paragraphs := s.describeMessages(m)
	whole := block(heading, paragraphs)
	if s.fullEdits {
		s.write(whole)
		return ""
	}
	first, _, _ := strings.Cut(strings.TrimSpace(strings.Join(paragraphs, "\n")), "\n")
	if !s.knowsShow {
		first, s.knowsShow = s.words.Say("{line} (type show to see it all)", first), true
	}
	s.printLine(heading, first)
	return whole
}

// show prints the edits within the player's reach that were cut short, or sets whether any are.
func (s *session) show(typed string) error {
	if typed != "" {
		on, known := readTruth(typed)
		if !known {
			return i18n.Refuse(
				"Type show alone for the latest edits, show on to print every edit in full, or show off.")
		}
		s.fullEdits = on
		return nil
	}
	var edits string
	for i, p := range s.posts {
		if s.reaches(p.place) {
			edits, s.posts[i].withheld = edits+p.withheld, ""
		}
	}
	s.write(cmp.Or(edits, s.words.Say("Nothing here has been edited since it was printed in full.")+"\n\n"))
	return nil
}

func (s *session) reaches(p place) bool { return p == s.here() || p == dmWith(s.player.ID) }
