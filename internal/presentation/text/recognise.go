package text

type recogniser struct{}

func (p *Printer) translate(english string) string { return english }
