package clue

import (
	"regexp"
	"slices"
	"strings"

	"cluebot/internal/i18n"

	"github.com/go-json-experiment/json/jsontext"
)

// jsonStart finds the bracket that opens JSON, after at most a line of title. A tick box opens none.
var jsonStart = regexp.MustCompile(`^\s*(?:[^\n{\[,]*\n\s*|[\w ]+=\s*)??(\{|\[\s*[{\[])`)

// A jsonNode is a JSON value that keeps the order of its members, which is that of the categories.
type jsonNode struct {
	key, text string
	kind      jsontext.Kind
	items     []jsonNode
}

func readJSONNode(d *jsontext.Decoder) (n jsonNode, _ error) {
	token, err := d.ReadToken()
	if err != nil {
		return n, err
	}
	n.kind = token.Kind()
	if n.kind != '{' && n.kind != '[' {
		n.text = token.String()
		return n, nil
	}
	for d.PeekKind() != '}' && d.PeekKind() != ']' {
		var key, item jsonNode
		if n.kind == '{' {
			key, err = readJSONNode(d)
		}
		if err == nil {
			item, err = readJSONNode(d)
		}
		if err != nil {
			return n, err
		}
		item.key = key.text
		n.items = append(n.items, item)
	}
	_, err = d.ReadToken()
	return n, err
}

func (n jsonNode) member(keys ...string) jsonNode {
	for _, key := range keys {
		if i := slices.IndexFunc(n.items,
			func(item jsonNode) bool { return strings.EqualFold(item.key, key) }); i >= 0 {
			return n.items[i]
		}
	}
	return jsonNode{}
}

// cards reads a list of names, or of objects that have one.
func (n jsonNode) cards() (cards []string, ok bool) {
	for _, item := range n.items {
		if item.kind == '{' {
			item = item.member("name", "title", "label")
		}
		if item.kind != '"' && item.kind != '0' {
			return nil, false
		}
		cards = append(cards, item.text)
	}
	return cards, n.kind == '['
}

func readJSONDeck(pasted string, start int) ([]Category, error) {
	// The title becomes blank lines, so that a fault is placed in its own line.
	pasted = strings.Repeat("\n", strings.Count(pasted[:start], "\n")) + pasted[start:]
	if !strings.Contains(pasted, `"`) {
		pasted = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`).Replace(pasted) // as a phone types them
	}
	d := jsontext.NewDecoder(strings.NewReader(pasted))
	root, err := readJSONNode(d)
	if err != nil {
		return nil, explainJSON([]byte(pasted), err)
	}
	if edition := root.member("edition"); edition.kind == '"' &&
		root.member("format").kind != 0 && root.member("deck").kind != '[' {
		box, err := FindEdition(edition.text)
		if err != nil {
			return nil, err
		}
		return box.Deck.categories, nil
	}
	categories, ok := root.categories()
	if !ok || strings.Trim(pasted[d.InputOffset():], "; \t\n") != "" {
		return nil, i18n.Refuse("This JSON is not one deck. " +
			"Give each category's name a list of card names, or write lines like “Suspects: Plum, Green, White”.")
	}
	return categories, nil
}

func (n jsonNode) categories() (categories []Category, ok bool) {
	if inner := n.member("deck", "categories", "cards"); inner.items != nil {
		return inner.categories()
	}
	if len(n.items) == 1 && n.items[0].kind == '{' {
		return n.items[0].categories()
	}
	for _, item := range n.items {
		category := Category{Name: item.key}
		switch label := item.member("category", "type", "kind"); {
		case item.kind == '[':
			category.Cards, ok = item.cards()
		case item.member("cards", "items", "values").kind != 0:
			if name := item.member("name", "category", "title", "type"); name.kind == '"' {
				category.Name = name.text
			}
			category.Cards, ok = item.member("cards", "items", "values").cards()
		case label.kind == '"':
			name := item.member("name", "card")
			category, ok = Category{label.text, []string{name.text}}, name.kind == '"'
		case item.kind == '"' && isHeading(item.key):
			category.Cards, ok = splitList(item.text), true
		case n.kind == '{' && item.kind != '{':
			continue // a title or a version
		default:
			ok = false
		}
		if !ok {
			return nil, false
		}
		categories = append(categories, category)
	}
	return categories, true
}
