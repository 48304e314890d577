package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"cluebot/internal/i18n"
)

var (
	errForeignFile = i18n.Refuse("That file is not stored on Discord. Attach it to the command.")
	errNoDownload  = i18n.Refuse("Discord did not hand over that file. Attach it again.")
)

type attachment struct {
	Filename string `json:"filename"`
	Size     int    `json:"size"`
	URL      string `json:"url"`
}

// mayFetch reports whether an address is on Discord's CDN, or on the configured API.
func mayFetch(address, api *url.URL) bool {
	if api != nil && address.Scheme == api.Scheme && address.Host == api.Host {
		return true
	}
	return address.Scheme == "https" && (address.Host == "cdn.discordapp.com" || address.Host == "media.discordapp.net")
}

// fileGuard checks every request, and so every redirect, before it is made.
type fileGuard struct {
	next http.RoundTripper
	api  *url.URL
}

func (g fileGuard) RoundTrip(req *http.Request) (*http.Response, error) {
	if !mayFetch(req.URL, g.api) {
		return nil, errForeignFile
	}
	return g.next.RoundTrip(req)
}

func newFileClient(transport http.RoundTripper, api *url.URL) *http.Client {
	return &http.Client{Transport: fileGuard{transport, api}, Timeout: restTimeout}
}

func (c *Client) fetcher(file attachment) func(context.Context, int) ([]byte, error) {
	return func(ctx context.Context, limit int) ([]byte, error) {
		if file.Size > limit {
			return nil, tooBig(limit)
		}
		data, err := c.download(ctx, file.URL, int64(limit)+1)
		switch {
		case errors.Is(err, errForeignFile):
			return nil, errForeignFile
		case err != nil:
			c.log.Warn("could not download an attachment", "error", c.describe(err, ""))
			return nil, errNoDownload
		case len(data) > limit:
			return nil, tooBig(limit)
		}
		return data, nil
	}
}

func (c *Client) download(ctx context.Context, address string, atMost int64) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	resp, err := c.files.Do(req)
	if err != nil {
		return nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d", resp.StatusCode)
	}
	return io.ReadAll(io.LimitReader(resp.Body, atMost))
}

func tooBig(limit int) error {
	if limit > 0 && limit%(1<<20) == 0 {
		return i18n.Refuse("That file is larger than {max} MiB. Attach a smaller one.", limit>>20)
	}
	return i18n.Refuse("That file is larger than {max} bytes. Attach a smaller one.", limit)
}
