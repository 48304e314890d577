package chat

import (
	"cmp"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// Discord's limits on a message, in characters or items.
const (
	MaxContent     = 2000
	MaxEmbedTotal  = 6000
	MaxAltText     = 1024
	MaxDescription = 4096
	MaxRows        = 5
	MaxRowButtons  = 5
	MaxButtonLabel = 80
	MaxChoices     = 25
	MaxChoiceText  = 100
	MaxControlID   = 100
	MaxFormLabel   = 45
	MaxFormValue   = 4000
	// MaxFormID leaves room for the suffix that tells one opening of a form from the next.
	MaxFormID = MaxControlID - 6
)

// A Message is sent or edited whole. Content, titles and descriptions are
// Discord markdown, in which users' text is escaped with backslashes.
type Message struct {
	Content string
	Embeds  []Embed
	Rows    []Row
	Files   []File
	// Ping lists the only users whom a mention in Content may notify.
	Ping []ident.User
	// Once names a post that must not appear twice in its channel, though it is sent again after a restart.
	Once string
}

// An Embed is a titled block of text.
type Embed struct {
	Title       string
	Description string
	// Color is 0xRRGGBB, or 0 for the client's own.
	Color int
	// Image is the name of one of the message's files.
	Image string
	// Footer is small plain text.
	Footer string
}

// EmbedLength counts the text of some embeds, of which a message holds [MaxEmbedTotal].
func EmbedLength(embeds ...Embed) (n int) {
	for _, e := range embeds {
		n += Length(e.Title + e.Description + e.Footer)
	}
	return n
}

// A File is an attachment.
type File struct {
	Name string
	// Alt describes a picture to those who cannot see it.
	Alt string
	// Text is markdown that stands in where a picture cannot be shown. Without it, Alt does.
	Text string
	Data []byte
}

// StandIn is the markdown to show in a picture's place.
func (f File) StandIn() string { return cmp.Or(f.Text, Escape(f.Alt)) }

// A ControlID comes back in the request when its control is used. It is at
// most 100 characters long, and unique in its message.
type ControlID string

// A Row holds up to five buttons, or one menu.
type Row struct {
	Buttons []Button
	Menu    *Menu
}

// A Style colours a button.
type Style uint8

// The button styles.
const (
	Secondary Style = iota
	Primary
	Danger
)

// A Button is pressed. Its label is plain text.
type Button struct {
	ID       ControlID
	Label    string
	Style    Style
	Disabled bool
	// English is the label in English, if it is translated. Console scripts may use it.
	English string
}

// A Menu offers choices, of which the user picks from Min to Max.
type Menu struct {
	ID          ControlID
	Placeholder string
	Choices     []Choice
	Min, Max    int
	// English is the placeholder in English, if it is translated. Console scripts may use it.
	English string
}

// A Choice is an item of a menu or of an autocomplete list, in plain text.
type Choice struct {
	Label    string
	Value    string
	Selected bool
	// Description is an optional line under the label. Autocomplete lists have none.
	Description string
	// English is the label in English, if it is translated. Console scripts may use it.
	English string
}

// SelectedIf returns the choice, picked or not.
func (c Choice) SelectedIf(selected bool) Choice {
	c.Selected = selected
	return c
}

// MaxFields is how many fields a form holds.
const MaxFields = 5

// MaxShownChoices is how many choices a form lays out, to be picked with one tap each. More go in a menu.
const MaxShownChoices = 10

// A Form asks for texts and choices, all at once.
type Form struct {
	ID     ControlID
	Title  string
	Fields []Field
	// Submit labels the button that sends the form, for a front end that has no such button of its own.
	Submit i18n.Label
}

// A Field is a text box of a form or, if it has choices, a list of them. Its text arrives as
// the option of that Name, and so do the values chosen, with commas between.
type Field struct {
	Name  string
	Label string
	// Description is an optional line under the label.
	Description string
	Value       string
	Placeholder string
	Required    bool
	Multiline   bool
	// Of Choices, Min to Max are picked, and Required is Min > 0.
	Choices  []Choice
	Min, Max int
	// Seldom marks a menu that is seldom changed, so that a typed label which fits another goes there.
	Seldom bool
	// English is the label of a menu in English, if it is translated. Console scripts may use it.
	English string
}
