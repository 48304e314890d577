package clue

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cluebot/internal/i18n"
)

var codeFence = regexp.MustCompile("(?m)^[ \t]*```(?:[a-z]*[ \t]*$)?|```[ \t]*$")

// ParseDeck reads pasted lists of cards: lines like "Suspects: a, b and c",
// headings with their cards below, blocks between blank lines, a table or JSON.
// It refuses text that it would have to guess at.
func ParseDeck(pasted string) (*Deck, error) {
	data, err := decodeText([]byte(pasted))
	if err != nil {
		return nil, err
	}
	pasted = strings.NewReplacer("\r\n", "\n", "\r", "\n", "：", ":").Replace(string(data))
	categories, err := readCategories(codeFence.ReplaceAllString(pasted, ""))
	if err != nil {
		return nil, err
	}
	categories = mergeRepeated(categories)
	if len(categories) < MinCategories {
		return nil, i18n.Refuse("A deck needs at least {min} categories, and this text has {n}. "+
			"Give each a line like “Suspects: Plum, Green, White”.",
			MinCategories, len(categories))
	}
	for i, category := range categories {
		// A category needs more than one card to be of use, so a lone one with commas is the whole list.
		if len(category.Cards) == 1 && len(splitList(category.Cards[0])) > 1 {
			categories[i].Cards = cardsInCells(category.Cards, true)
		}
	}
	if err := checkSense(categories); err != nil {
		return nil, err
	}
	nameCategories(categories)
	return NewDeck(categories)
}

func readCategories(pasted string) ([]Category, error) {
	if start := jsonStart.FindStringSubmatchIndex(pasted); start != nil {
		return readJSONDeck(pasted, start[2])
	}
	lines := strings.Split(pasted, "\n")
	if table, found := findTable(lines); found {
		return table.categories()
	}
	return readLists(lines)
}

// mergeRepeated joins the categories that have one heading, as when each card is labelled.
func mergeRepeated(categories []Category) (merged []Category) {
	at := map[string]int{}
	for _, category := range categories {
		key := strings.ToLower(category.Name)
		if i, seen := at[key]; seen && key != "" {
			merged[i].Cards = append(merged[i].Cards, category.Cards...)
		} else {
			at[key], merged = len(merged), append(merged, category)
		}
	}
	return merged
}

// debris is what markup or an unfinished list leaves where a name should be.
var debris = regexp.MustCompile(
	`[{}]|^[^\[]*\]|\[[^\]]*$|</\w+>|<\w+ ?/?>|://|^(?i:etc|usw|so on|more|others)\.?$|^(\.\.+|…)$|(?i) (etc|usw)\.?$`)

// checkSense refuses what was most likely read wrongly.
func checkSense(categories []Category) error {
	mixed := 0
	for _, category := range categories {
		for _, name := range append([]string{category.Name}, category.Cards...) {
			if debris.MatchString(name) {
				return i18n.Refuse("“{typed}” does not look like a name. "+
					"Take it out, and give each category a line like “Suspects: Plum, Green, White”.", i18n.Typed(name))
			}
		}
		if i := slices.IndexFunc(category.Cards, isSureHeading); i >= 0 {
			return i18n.Refuse("“{typed}” looks like a heading among the cards. "+
				"Start a line with it, and put a colon after it.", i18n.Typed(category.Cards[i]))
		}
		if category.Name == "" && len(countKinds(category.Cards)) > 1 && kindOfCards(category.Cards) == "" {
			mixed++
		}
	}
	if first := categories[0]; first.Name == "" && len(categories) > 2 &&
		len(first.Cards) == len(categories[1].Cards) &&
		!slices.ContainsFunc(first.Cards, func(card string) bool { return !isPlural(card) }) {
		return i18n.Refuse("“{typed}” looks like a row of headings. Give each category a line like “Suspects: "+
			"Plum, Green, White”.", i18n.Typed(strings.Join(first.Cards, ", ")))
	}
	if mixed >= MinCategories {
		return i18n.Refuse(
			"These lists mix suspects, weapons and rooms. If they are columns, put a row of headings above them.")
	}
	return nil
}

// usualNames are singular, so that messages can say "No Room is named".
var usualNames = []string{"Suspect", "Weapon", "Room", "Character", "Location", "Place", "Item", "Motive"}

// nameCategories names a list without a heading by its cards, or else by the first usual name that is free.
func nameCategories(categories []Category) {
	kinds := []cardKind{suspectKind, weaponKind, roomKind}
	isFree := func(kind cardKind) bool {
		return !slices.ContainsFunc(categories, func(c Category) bool { return kindOfHeading(c.Name) == kind })
	}
	for i, category := range categories {
		_, word := readHeading(category.Name)
		for _, usual := range usualNames {
			if strings.EqualFold(strings.TrimSuffix(word, "s"), usual) {
				categories[i].Name = usual
			}
		}
		if k := slices.Index(kinds, kindOfCards(category.Cards)); category.Name == "" && k >= 0 && isFree(kinds[k]) {
			categories[i].Name = usualNames[k]
		}
	}
	for i, category := range categories {
		name := fmt.Sprintf("Category %d", i+1)
		if k := slices.IndexFunc(kinds, isFree); k >= 0 {
			name = usualNames[k]
		}
		categories[i].Name = cmp.Or(category.Name, name)
	}
}
