package console

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// maxLabelWords bounds the search; a label or placeholder has no room for more.
const maxLabelWords = 50

// A selection is one way to read a choose line.
type selection struct {
	menu   *chat.Menu
	values []string
}

func (s *session) choose(ctx context.Context, typed string) error {
	words := choiceWords(typed)
	form := s.forms[s.player.ID]
	if picked, _ := readPicks(words, form.menus()); len(picked) > 0 {
		if err := s.pickIn(form, picked); err != nil {
			return err
		}
		s.printPicks(form)
		return nil
	}
	offers := s.describeFields(form.menus())
	for _, p := range s.panels() {
		menus := p.menus()
		switch found := readSelections(words, menus); len(found) {
		case 0:
			for _, m := range menus {
				offers = append(offers, s.describeMenu(m))
			}
		case 1:
			if err := s.checkCount(found[0]); err != nil {
				return err
			}
			s.ask(ctx, p.place, chat.Request{Kind: chat.Press, Control: found[0].menu.ID, Values: found[0].values})
			return nil
		default:
			return i18n.Refuse("That fits several menus. Name one first, like: choose {menu}: {typed}",
				found[0].menu.Placeholder, typed)
		}
	}
	if len(offers) == 0 {
		return i18n.Refuse("No message here has a menu for you. For a button, type press and its label.")
	}
	return i18n.Refuse("{typed} names no choice, or fits several. Use the labels of one menu:\n  {menus}",
		strconv.QuoteToGraphic(typed), strings.Join(offers, "\n  "))
}

func (p panel) menus() (menus []*chat.Menu) {
	for _, m := range p.messages {
		for _, row := range m.Rows {
			if row.Menu != nil {
				menus = append(menus, row.Menu)
			}
		}
	}
	return menus
}

// choiceWords splits text into words, each with the comma or colon that follows it.
func choiceWords(typed string) []string {
	return strings.Fields(strings.NewReplacer(",", ", ", ":", ": ").Replace(typed))
}

// readSelections tries the words as labels alone, then with more and more of
// them naming the menu.
func readSelections(words []string, menus []*chat.Menu) (found []selection) {
	var placeholders []i18n.Label
	for _, menu := range menus {
		placeholders = append(placeholders, i18n.Label{Text: menu.Placeholder, English: menu.English})
		if values, ok := pick(words, menu.Choices); ok && len(values) > 0 {
			found = append(found, selection{menu, values})
		}
	}
	for n := 1; n <= min(len(words), maxLabelWords) && len(found) == 0; n++ {
		named, _ := closest(strings.Join(words[:n], " "), placeholders)
		for _, i := range named {
			if values, ok := pick(words[n:], menus[i].Choices); ok {
				found = append(found, selection{menus[i], values})
			}
		}
	}
	return found
}

// pick reads all the words as labels, taking the longest that fits each time.
func pick(words []string, choices []chat.Choice) (values []string, ok bool) {
	labels := choiceLabels(choices)
	for len(words) > 0 {
		i, used := firstLabel(words, labels)
		if used == 0 {
			return nil, false
		}
		if !slices.Contains(values, choices[i].Value) {
			values = append(values, choices[i].Value)
		}
		words = words[used:]
	}
	return values, true
}

func firstLabel(words []string, labels []i18n.Label) (position, used int) {
	for n := min(len(words), maxLabelWords); n > 0; n-- {
		typed := strings.TrimSuffix(strings.Join(words[:n], " "), ",")
		found, _ := closest(typed, labels)
		// "Mary, Ann" is two people, even beside a Mary Ann.
		if len(found) == 1 && strings.Count(typed, ",") <= strings.Count(labels[found[0]].Text, ",") {
			return found[0], n
		}
	}
	return 0, 0
}

func (s *session) checkCount(picked selection) error {
	if n := len(picked.values); n < picked.menu.Min || n > cmp.Or(picked.menu.Max, 1) {
		return wrongCount(n, s.describeMenu(picked.menu))
	}
	return nil
}

func wrongCount(n int, menu string) error {
	return i18n.Refuse("That menu does not take {n} of its choices. Try again with:\n  {menu}", n, menu)
}
