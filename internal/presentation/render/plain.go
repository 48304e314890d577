package render

import (
	"regexp"
	"strings"
)

var markup = regexp.MustCompile("\\\\(.)|\\*\\*|~~|`")

// Plain takes the markdown out of this package's sentences.
func Plain(text string) string { return markup.ReplaceAllString(text, "$1") }

// Plain writes the document for a terminal, without markdown or pictures.
func (d *Doc) Plain() string {
	var b strings.Builder
	b.WriteString(d.Title + "\n")
	for _, section := range d.Sections {
		if len(section.Lines) == 0 {
			continue
		}
		text := strings.Join(section.Lines, "\n")
		if section.Heading != "" {
			text = section.Heading + ":\n" + text
		}
		if !section.Code {
			text = Plain(text)
		}
		b.WriteString("\n" + text + "\n")
	}
	return b.String()
}
