package discordtest

import (
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxFiles        = 10
	maxFileBytes    = 10 << 20
	maxRequestBytes = 25 << 20
)

// A checker remembers the first rule that a body breaks.
type checker struct {
	broken *refusal
	seen   map[[2]string]bool
}

func (c *checker) require(ok bool, rule string) {
	if !ok && c.broken == nil {
		c.broken = invalid("%s", rule)
	}
}

func (c *checker) count(what string, n, least, most int) {
	if (n < least || n > most) && c.broken == nil {
		c.broken = invalid("%s: %d is not between %d and %d", what, n, least, most)
	}
}

// length checks a text and returns its length.
func (c *checker) length(what, text string, least, most int) int {
	n := utf8.RuneCountInString(text)
	c.count(what, n, least, most)
	return n
}

var locales = strings.Fields("id da de en-GB en-US es-ES es-419 fr hr it lt " +
	"hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko")

// longest checks a text of a command in each locale, and returns the size that counts.
func (c *checker) longest(what, text string, localised map[string]string) int {
	size := c.length(what, text, 1, 100)
	for locale, text := range localised {
		c.require(slices.Contains(locales, locale), what+" has the unknown locale "+locale)
		size = max(size, c.length(what+" in "+locale, text, 1, 100))
	}
	return size
}

func (c *checker) unique(what, value string) {
	if c.seen == nil {
		c.seen = map[[2]string]bool{}
	}
	if c.seen[[2]string{what, value}] {
		c.require(false, what+" repeats "+value)
	}
	c.seen[[2]string{what, value}] = true
}

func (c *checker) customID(id string) {
	c.length("custom_id", id, 1, 100)
	c.unique("custom_id", id)
}

func (b *messageBody) check(uploads []upload) *refusal {
	var c checker
	c.length("content", valueOr(b.Content, ""), 0, 2000)
	c.require(b.Flags&(1<<15) == 0, "the stand-in knows no components V2")
	c.count("embeds", len(b.Embeds), 0, 10)
	total := 0
	for _, e := range b.Embeds {
		total += c.embed(e)
	}
	c.count("all embed text", total, 0, 6000)
	c.count("rows", len(b.Components), 0, 5)
	for _, row := range b.Components {
		c.row(row)
	}
	for _, a := range b.Attachments {
		c.length("alt text", a.Description, 0, 1024)
	}
	if m := b.AllowedMentions; m != nil {
		c.count("allowed users", len(m.Users), 0, 100)
		c.require(len(m.Users) == 0 || !slices.Contains(m.Parse, "users"),
			"allowed_mentions both parses and lists users")
		for _, id := range m.Users {
			c.unique("allowed users", string(id))
		}
	}
	if slices.ContainsFunc(uploads, func(u upload) bool { return len(u.Data) > maxFileBytes }) {
		return mistake(http.StatusBadRequest, 50045, "File uploaded exceeds the maximum size")
	}
	return c.broken
}

func (c *checker) embed(e embed) (total int) {
	total = c.length("embed title", e.Title, 0, 256) + c.length("embed description", e.Description, 0, 4096) +
		c.length("embed footer", e.Footer.Text, 0, 2048) + c.length("embed author", e.Author.Name, 0, 256)
	c.count("embed color", e.Color, 0, 0xFFFFFF)
	c.count("embed fields", len(e.Fields), 0, 25)
	for _, f := range e.Fields {
		total += c.length("field name", f.Name, 0, 256) + c.length("field value", f.Value, 0, 1024)
	}
	c.require(total > 0 || e.Image.URL != "", "an embed is empty")
	return total
}

func (c *checker) row(row component) {
	c.require(row.Type == typeRow, "a control is outside a row")
	c.count("controls in a row", len(row.Components), 1, 5)
	for _, control := range row.Components {
		switch control.Type {
		case typeButton:
			c.button(control)
		case typeMenu:
			c.require(len(row.Components) == 1, "a menu shares its row")
			c.menu(control)
		default:
			c.require(false, "a row holds neither button nor menu")
		}
	}
}

func (c *checker) button(b component) {
	const link = 5
	c.length("button label", b.Label, 0, 80)
	c.require(strings.TrimSpace(b.Label) != "" || b.Emoji != nil, "a button has neither label nor emoji")
	if b.Emoji != nil {
		c.length("button emoji", b.Emoji.Name, 1, 32)
		c.require(!strings.ContainsFunc(b.Emoji.Name, isWordy), "a button's emoji is text")
	}
	c.count("button style", b.Style, 1, link)
	c.require(b.CustomID == "" || b.URL == "", "a button has both custom_id and url")
	if b.Style == link {
		c.length("button url", b.URL, 1, 512)
	} else {
		c.customID(b.CustomID)
	}
}

func isWordy(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsSpace(r))
}

func (c *checker) menu(m component) {
	c.customID(m.CustomID)
	c.length("menu placeholder", m.Placeholder, 0, 150)
	c.count("menu options", len(m.Options), 1, 25)
	most, selected := m.most(), 0
	c.count("max_values", most, 1, len(m.Options))
	c.count("min_values", valueOr(m.MinValues, 1), 0, most)
	for _, o := range m.Options {
		c.length("menu label", o.Label, 1, 100)
		c.length("menu value", o.Value, 1, 100)
		c.length("menu description", o.Description, 0, 100)
		c.unique("menu "+m.CustomID, o.Value)
		if o.Default {
			selected++
		}
	}
	c.count("options selected", selected, 0, most)
}

func (c *checker) choices(choices []choice) (total int) {
	c.count("choices", len(choices), 0, 25)
	for _, choice := range choices {
		total += c.longest("choice name", choice.Name, choice.Names) + c.length("choice value", choice.text(), 0, 100)
	}
	return total
}
