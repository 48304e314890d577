package discordtest

import (
	"net/http"
	"slices"
	"time"

	"cluebot/bot/chat"
)

// Interaction types.
const (
	kindCommand      = 2
	kindControl      = 3
	kindAutocomplete = 4
	kindForm         = 5
)

// Callback types.
const (
	callbackMessage     = 4
	callbackDefer       = 5
	callbackDeferUpdate = 6
	callbackUpdate      = 7
	callbackChoices     = 8
	callbackForm        = 9
)

const (
	tokenLife = 15 * time.Minute
	// userInstallFollowUps is the cap where the bot is not in the server.
	userInstallFollowUps = 5
	// keptUnderLoad is how many finished interactions still take follow-ups with Options.Load.
	keptUnderLoad = 1024
)

type interaction struct {
	id, token string
	kind      int
	user      *User
	channel   *Channel
	source    *stored // the message whose control was used
	event     object
	sent      time.Time

	// answered is closed by the callback, and done by the final reply.
	answered, done chan struct{}
	reply          Reply
	final          bool
	form           []component // that the answer opened
	original       *stored
	followUps      []*stored
}

func (in *interaction) allows(callback int) bool {
	switch callback {
	case callbackMessage, callbackDefer:
		return in.kind != kindAutocomplete
	case callbackDeferUpdate, callbackUpdate:
		return in.source != nil
	case callbackChoices:
		return in.kind == kindAutocomplete
	case callbackForm:
		return in.kind == kindCommand || in.kind == kindControl
	}
	return false
}

func (s *Server) postCallback(q *request) (any, *refusal) {
	in := s.interactions[q.PathValue("token")]
	switch {
	case in == nil || in.id != q.PathValue("id"):
		return nil, mistake(http.StatusNotFound, 10062, "Unknown interaction")
	case in.reply.Callback != 0:
		return nil, mistake(http.StatusBadRequest, 40060, "Interaction has already been acknowledged")
	case s.now().Sub(in.sent) > s.options.Deadline:
		return nil, mistake(http.StatusNotFound, 10062,
			"Unknown interaction: answered after "+s.now().Sub(in.sent).String())
	}
	var b struct {
		Type int
		Data callbackData
	}
	if r := q.decode(&b); r != nil {
		return nil, r
	}
	if !in.allows(b.Type) {
		return nil, invalid("callback %d cannot answer this interaction of type %d", b.Type, in.kind)
	}
	if r := s.applyCallback(in, b.Type, &b.Data, q.uploads); r != nil {
		return nil, r
	}
	in.reply.Callback, in.reply.FirstAnswer = b.Type, s.now().Sub(in.sent)
	close(in.answered)
	if !in.reply.Deferred() {
		in.finish()
	}
	return nil, nil
}

func (s *Server) applyCallback(in *interaction, callback int, d *callbackData, uploads []upload) *refusal {
	switch callback {
	case callbackMessage:
		in.original = s.newReply(in, d.Flags)
		return in.original.create(&d.messageBody, uploads)
	case callbackDefer:
		if d.Flags&^flagEphemeral != 0 {
			return invalid("a defer takes only the ephemeral flag")
		}
		in.original = s.newReply(in, d.Flags)
		in.original.publish()
	case callbackDeferUpdate:
		in.original = in.source
	case callbackUpdate:
		in.original = in.source
		return in.original.edit(&d.messageBody, uploads)
	case callbackChoices:
		var c checker
		c.choices(d.Choices)
		in.original = nil
		in.reply.Choices = convert(d.Choices, func(c choice) chat.Choice {
			return chat.Choice{Label: c.Name, Value: c.text()}
		})
		return c.broken
	case callbackForm:
		if r := d.checkForm(); r != nil {
			return r
		}
		in.original, in.form = nil, d.Components
		in.reply.Form = &chat.Form{
			ID: chat.ControlID(d.CustomID), Title: d.Title, Fields: convert(d.Components, component.shownAsField),
		}
	}
	return nil
}

func (s *Server) newReply(in *interaction, flags int) *stored {
	if flags&flagEphemeral == 0 {
		return s.newMessage(in.channel, nil)
	}
	return s.newMessage(in.channel, in.user)
}

func (in *interaction) finish() {
	if in.final {
		return
	}
	if in.original != nil {
		in.reply.Message = in.original.Message
	}
	in.final = true
	close(in.done)
}

// webhook finds the answered interaction that a path names, and reads the body.
func (s *Server) webhook(q *request) (*interaction, *messageBody, *refusal) {
	in := s.interactions[q.PathValue("token")]
	switch {
	case in == nil || s.now().Sub(in.sent) > tokenLife:
		return nil, nil, mistake(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
	case q.PathValue("app") != AppID || in.reply.Callback == 0 || in.kind == kindAutocomplete:
		return nil, nil, mistake(http.StatusNotFound, 10015, "Unknown Webhook")
	}
	b := new(messageBody)
	return in, b, q.decode(b)
}

// patchOriginal takes an edit that sets only the text for progress, and any other for the final reply.
func (s *Server) patchOriginal(q *request) (any, *refusal) {
	in, b, r := s.webhook(q)
	if r != nil {
		return nil, r
	}
	if in.original == nil {
		return nil, mistake(http.StatusNotFound, 10008, "Unknown Message")
	}
	if r := in.original.edit(b, q.uploads); r != nil {
		return nil, r
	}
	if b.Embeds != nil || b.Components != nil {
		in.finish()
	} else if !in.final {
		in.reply.Progress = append(in.reply.Progress, in.original.Content)
	}
	return in.original.wire(), nil
}

func (s *Server) postFollowUp(q *request) (any, *refusal) {
	in, b, r := s.webhook(q)
	if r != nil {
		return nil, r
	}
	if in.reply.Callback == callbackDefer && in.original.Edits == 0 {
		// Discord fills the placeholder, and ignores the follow-up's own flags.
		r = in.original.edit(b, q.uploads)
		if r == nil {
			in.finish()
		}
		return in.original.wire(), r
	}
	if in.channel.needsAccountInstall() && len(in.followUps) == userInstallFollowUps {
		return nil, mistake(http.StatusBadRequest, 40094,
			"This interaction has hit the maximum number of follow up messages")
	}
	m := s.newReply(in, b.Flags)
	if r := m.create(b, q.uploads); r != nil {
		return nil, r
	}
	in.followUps = append(in.followUps, m)
	return m.wire(), nil
}

// retire bounds the memory that finished interactions take under load.
func (s *Server) retire(in *interaction) {
	if !s.options.Load {
		return
	}
	s.finished = append(s.finished, in.token)
	if len(s.finished) > keptUnderLoad {
		delete(s.interactions, s.finished[0])
		s.finished = slices.Delete(s.finished, 0, 1)
	}
}
