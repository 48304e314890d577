package chat

// A Command describes a slash command, like "clue suggest".
type Command struct {
	Name        string
	Description string
	Options     []Option
}

// An OptionType is the kind of value that an option takes.
type OptionType uint8

// The types of option.
const (
	TextOption OptionType = iota
	IntOption
	BoolOption
	UserOption
	FileOption
)

// An Option is one named argument of a command.
type Option struct {
	Name        string
	Description string
	Type        OptionType
	Required    bool
	// Choices, when set, are the only values offered.
	Choices      []string
	Autocomplete bool
}
