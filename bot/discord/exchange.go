package discord

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

const (
	// answerWindow is how long Discord waits for the first answer.
	answerWindow = 3 * time.Second
	// workLimit leaves a minute of the interaction token's fifteen for the reply.
	workLimit     = 14 * time.Minute
	replyAttempts = 3
	// maxReplyPause is the longest rate limit that a reply waits out.
	maxReplyPause = 30 * time.Second
)

const (
	sorryUnreadable = "Sorry, I could not read that request. Nothing was changed. Please try again."
	sorryFailed     = "Sorry, something went wrong. Check whether it took effect before you try again."
	sorryRefused    = "Sorry, Discord refused my reply. Check whether your request took effect before you try again."
	sorrySlowForm   = "Sorry, I was too slow to open the form. Please try again."
)

// An exchange answers one interaction. Its calls are made in turn, so progress cannot overtake the answer.
type exchange struct {
	client   *Client
	in       *interaction
	age      time.Duration // on arrival, if it was replayed
	deferred bool
	// lost, if set, tells the handler that its answer never arrived.
	lost func()
	// finished is closed once the reply is sent.
	finished chan struct{}
}

func (x *exchange) apology(s i18n.Sentence) chat.Reply {
	return chat.Reply{Messages: []chat.Message{{Content: x.in.printer().Say(s)}}}
}

// await runs the handler, deferring the answer and showing progress if it is slow.
func (x *exchange) await(ctx, work context.Context, h Handler) chat.Reply {
	work, cancel := context.WithTimeout(work, workLimit)
	defer cancel()
	var progress atomic.Pointer[string]
	request := x.client.newChatRequest(x.in)
	request.Progress = func(note string) { progress.Store(&note) }
	request.Revise = x.revise
	x.lost = func() { h.AnswerLost(request) }

	answered := make(chan chat.Reply, 1)
	go func() {
		reply := x.apology(sorryFailed)
		defer func() { answered <- reply }()
		defer x.client.survive()
		reply = h.Handle(work, request)
	}()

	// A replayed interaction has less time left. It keeps a moment, since a form cannot follow a defer.
	timer := time.NewTimer(x.client.timing.deferAfter - min(x.age, x.client.timing.deferAfter*9/10))
	defer timer.Stop()
	for {
		select {
		case reply := <-answered:
			return reply
		case <-ctx.Done():
			return x.apology(sorryFailed)
		case <-timer.C:
		}
		if len(answered) > 0 {
			continue
		}
		if request.Kind == chat.Complete {
			// Autocomplete cannot be deferred, and an empty list beats an error.
			return chat.Reply{}
		}
		if !x.deferred && !x.deferAnswer(ctx) {
			return <-answered
		}
		if note := progress.Swap(nil); note != nil && *note != "" && len(answered) == 0 {
			x.showProgress(ctx, *note)
		}
		timer.Reset(x.client.timing.progressEvery)
	}
}

func (x *exchange) deferAnswer(ctx context.Context) bool {
	var err error
	if x.in.updatesSource() {
		err = x.callback(ctx, discordgo.InteractionResponseDeferredMessageUpdate, nil, nil)
	} else {
		private := map[string]discordgo.MessageFlags{"flags": discordgo.MessageFlagsEphemeral}
		err = x.callback(ctx, discordgo.InteractionResponseDeferredChannelMessageWithSource, private, nil)
	}
	x.deferred = !x.failed("defer a reply", err)
	return x.deferred
}

// showProgress makes one attempt, since newer progress or the answer will follow.
func (x *exchange) showProgress(ctx context.Context, note string) {
	_, err := x.client.do(ctx,
		call{method: http.MethodPatch, url: x.original(), secret: x.in.Token, body: textPayload{Content: note}})
	x.failed("show progress", err)
}

// finish sends the reply, or failing that an apology.
func (x *exchange) finish(ctx context.Context, reply chat.Reply) {
	switch {
	case x.in.Type == discordgo.InteractionApplicationCommandAutocomplete:
		x.failed("offer choices", x.callback(ctx,
			discordgo.InteractionApplicationCommandAutocompleteResult, encodeChoices(reply.Choices), nil))
	case reply.Form != nil && x.deferred:
		x.finish(ctx, x.apology(sorrySlowForm))
	case reply.Form != nil && x.in.Type != discordgo.InteractionModalSubmit:
		x.orApologise(ctx, x.callback(ctx, discordgo.InteractionResponseModal, encodeForm(*reply.Form), nil), x.answer)
	case len(reply.Messages) == 0:
		x.client.log.Error("a handler gave no usable reply", "type", int(x.in.Type))
		x.finish(ctx, x.apology(sorryFailed))
	default:
		send := sendFunc(x.answer)
		for i, m := range x.withinCap(reply.Messages) {
			err := x.client.sendOrDropPictures(ctx, m, send)
			if err != nil && i == 0 && x.lost != nil {
				x.lost()
			}
			if !x.orApologise(ctx, err, send) {
				return
			}
			send = x.followUp
		}
	}
}

// withinCap cuts a reply to what an account install may send, and says that it did.
func (x *exchange) withinCap(messages []chat.Message) []chat.Message {
	const followUps = 5
	if !x.in.repliesOnly() || len(messages) <= 1+followUps {
		return messages
	}
	last := chat.Message{
		Content: x.in.printer().Say("The rest is more than Discord lets the bot send here."),
		Rows:    messages[len(messages)-1].Rows,
	}
	return append(messages[:followUps:followUps], last)
}

// orApologise reports whether err is nil. If Discord objected to what was sent,
// and the interaction is still alive, it sends an apology in its place.
func (x *exchange) orApologise(ctx context.Context, err error, send sendFunc) bool {
	if !x.failed("send a reply", err) {
		return true
	}
	switch refusalIn(err).status {
	case http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge:
		x.failed("send an apology", send(ctx, chat.Message{Content: x.in.printer().Say(sorryRefused)}))
	}
	return false
}

func (x *exchange) failed(what string, err error) bool {
	if err != nil {
		x.client.log.Warn("could not "+what, "type", int(x.in.Type), "error", err)
	}
	return err != nil
}

func (x *exchange) answer(ctx context.Context, m chat.Message) error {
	switch {
	case x.deferred:
		return x.editOriginal(ctx, m)
	case x.in.updatesSource():
		return x.callback(ctx, discordgo.InteractionResponseUpdateMessage, encodeMessage(m), m.Files)
	}
	return x.callback(ctx, discordgo.InteractionResponseChannelMessageWithSource, encodeEphemeral(m), m.Files)
}

func (x *exchange) revise(ctx context.Context, m chat.Message) error {
	select {
	case <-x.finished:
	case <-ctx.Done():
		return ctx.Err()
	}
	x.failed("revise a reply", x.client.sendOrDropPictures(ctx, m, x.editOriginal))
	return nil // the game offers another way on, so this is not worth queueing again
}

func (x *exchange) editOriginal(ctx context.Context, m chat.Message) error {
	return x.send(ctx, call{method: http.MethodPatch, url: x.original(), body: encodeMessage(m), files: m.Files}, true)
}

func (x *exchange) followUp(ctx context.Context, m chat.Message) error {
	endpoint := discordgo.EndpointFollowupMessage(x.in.App, x.in.Token)
	return x.send(ctx, call{method: http.MethodPost, url: endpoint, body: encodeEphemeral(m), files: m.Files}, false)
}

func (x *exchange) original() string {
	return discordgo.EndpointInteractionResponseActions(x.in.App, x.in.Token)
}

func (x *exchange) callback(
	ctx context.Context, kind discordgo.InteractionResponseType, data any, files []chat.File,
) error {
	body := struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data any                               `json:"data,omitempty"`
	}{kind, data}
	endpoint := discordgo.EndpointInteractionResponse(x.in.ID, x.in.Token)
	return x.send(ctx, call{method: http.MethodPost, url: endpoint, body: body, files: files}, true)
}

// send tries again after a rate limit, and after a fault if a repeat is harmless.
func (x *exchange) send(ctx context.Context, k call, repeatable bool) error {
	k.secret = x.in.Token
	for attempt := 1; ; attempt++ {
		_, err := x.client.do(ctx, k)
		if attempt > 1 && refusalIn(err).Code == codeAnswered {
			return nil // the earlier attempt arrived after all
		}
		wait, again := retryIn(err, x.client.timing.retryAfter)
		again = again && (repeatable || !errors.Is(err, chat.ErrUnavailable))
		if !again || attempt == replyAttempts || wait > maxReplyPause || sleep(ctx, wait) != nil {
			return err
		}
	}
}
