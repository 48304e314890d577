package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
)

const (
	userAgent   = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") Cluebot"
	maxResponse = 4 << 20
)

// A call is one REST request.
type call struct {
	method, url string
	body        any // sent as JSON
	files       []chat.File
	into        any // receives the JSON answer
	// secret is the interaction token in the URL, which stands in for the bot's.
	secret string
	// pins marks a call that needs Pin Messages.
	pins bool
}

// rerouter sends every request to another host. discordgo computes its
// endpoints at start-up, so this is the one place where all can be moved.
type rerouter struct {
	*http.Transport
	to *url.URL
}

func (r rerouter) RoundTrip(req *http.Request) (*http.Response, error) {
	if r.to != nil {
		req = req.Clone(req.Context())
		req.URL.Scheme, req.URL.Host, req.Host = r.to.Scheme, r.to.Host, r.to.Host
	}
	return r.Transport.RoundTrip(req)
}

func newRESTClient(transport *http.Transport, api *url.URL) *http.Client {
	return &http.Client{
		Transport:     rerouter{transport, api},
		Timeout:       restTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// do makes one attempt at a call, at once. The header is nil if nothing came back.
func (c *Client) do(ctx context.Context, k call) (http.Header, error) {
	req, err := c.newRequest(ctx, k)
	if err != nil {
		return nil, errors.New(c.describe(err, k.secret))
	}
	resp, err := c.rest.Do(req)
	if err != nil {
		return nil, c.unavailable(ctx, err, k.secret)
	}
	defer func() { _ = resp.Body.Close() }()
	if date, err := http.ParseTime(resp.Header.Get("Date")); err == nil {
		c.clock.saw(date)
	}
	answer, err := io.ReadAll(io.LimitReader(resp.Body, maxResponse))
	if err == nil && resp.StatusCode >= http.StatusMultipleChoices {
		refused := newRefusal(resp, answer)
		refused.Message, refused.fields = c.redact(refused.Message, k.secret), c.redact(refused.fields, k.secret)
		return resp.Header, refused
	}
	if err == nil && k.into != nil {
		err = json.Unmarshal(answer, k.into)
	}
	if err != nil {
		return resp.Header, c.unavailable(ctx, err, k.secret)
	}
	return resp.Header, nil
}

func (c *Client) newRequest(ctx context.Context, k call) (*http.Request, error) {
	contentType, body, err := k.encode()
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, k.method, k.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", userAgent)
	if k.secret == "" {
		req.Header.Set("Authorization", "Bot "+c.token)
	}
	if body != nil {
		req.Header.Set("Content-Type", contentType)
	}
	return req, nil
}

func (k call) encode() (contentType string, body []byte, err error) {
	if k.body == nil {
		return "", nil, nil
	}
	if len(k.files) == 0 {
		body, err = json.Marshal(k.body)
		return "application/json", body, err
	}
	var files []*discordgo.File
	for _, f := range k.files {
		files = append(files, &discordgo.File{
			Name:        f.Name,
			ContentType: mime.TypeByExtension(path.Ext(f.Name)),
			Reader:      bytes.NewReader(f.Data),
		})
	}
	return discordgo.MultipartBodyWithJSON(k.body, files)
}

func (c *Client) unavailable(ctx context.Context, err error, secret string) error {
	if ctx.Err() != nil {
		return fmt.Errorf("%w: %w", chat.ErrUnavailable, ctx.Err())
	}
	return fmt.Errorf("%w: %s", chat.ErrUnavailable, c.describe(err, secret))
}

// describe returns an error's text without any token, or the URL that may hold one.
func (c *Client) describe(err error, secret string) string {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return c.redact(err.Error(), secret)
}

func (c *Client) redact(text, secret string) string {
	if secret != "" {
		text = strings.ReplaceAll(text, secret, "[token]")
	}
	return strings.ReplaceAll(text, c.token, "[token]")
}
