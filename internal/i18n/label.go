package i18n

// A Label is the text of a control. It carries its English too, so that one console script runs in any language.
type Label struct{ Text, English string }

// Label prints a sentence for a control.
func (p *Printer) Label(s Sentence, args ...any) Label {
	return Label{Text: p.Say(s, args...), English: InEnglish.Say(s, args...)}
}

// Name is a label that is the same in every language, such as a player.
func Name(name string) Label { return Label{Text: name} }

// CategoryLabel is [Printer.Category] for a control.
func (p *Printer) CategoryLabel(name string) Label {
	return Label{Text: p.Category(name), English: name}
}
