package render

import (
	"regexp"
	"strings"
)

var markup = regexp.MustCompile("\\\\(.)|\\*\\*|~~|`")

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
			text = markup.ReplaceAllString(text, "$1")
		}
		b.WriteString("\n" + text + "\n")
	}
	return b.String()
}
