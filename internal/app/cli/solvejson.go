package cli

import (
	"encoding/json"
	"strconv"

	"cluebot/clue"
)

// appendJSON writes one line. The odds are written by hand to keep them in
// deck and seat order, and because maps would cost more than the solving.
func (s *solveCommand) appendJSON(b []byte, a answer) []byte {
	method := "exact"
	if a.Sampled || s.Simulate != nil {
		method = "sampled"
	}
	b = strconv.AppendBool(append(b, `{"consistent":`...), a.Consistent)
	b = appendValue(append(b, `,"method":`...), method)
	b = appendValue(append(b, `,"deals":`...), a.Deals)
	if method == "sampled" {
		b = appendValue(append(b, `,"margin":`...), a.Margin)
	}
	b = a.appendOdds(append(b, `,"odds":`...))
	if !a.Consistent {
		b = appendValue(append(b, `,"conflict":`...), a.conflict.Entries)
	}
	if s.Solutions > 0 {
		b = appendValue(append(b, `,"solutions":`...), a.solutions())
	}
	if a.advice != nil {
		b = appendValue(append(b, `,"hint":`...), a.view.Deck.Names(a.advice.Suggestions[0].Cards))
	}
	return append(b, "}\n"...)
}

func (a answer) appendOdds(b []byte) []byte {
	if !a.Consistent {
		return append(b, "{}"...)
	}
	var holders [clue.MaxHolders][]byte
	for h := range a.view.Holders().All() {
		holders[h] = append(appendValue(nil, a.view.HolderName(h)), ':')
	}
	b = append(b, '{')
	for c := range a.view.Deck.Cards().All() {
		b = append(appendValue(b, a.view.Deck.Name(c)), ":{"...)
		for h := range a.Possible[c].All() {
			b = append(strconv.AppendFloat(append(b, holders[h]...), a.Odds[c][h], 'g', -1, 64), ',')
		}
		b = append(b[:len(b)-1], "},"...)
	}
	return append(b[:len(b)-1], '}')
}

type jsonSolution struct {
	Cards       []string `json:"cards"`
	Probability float64  `json:"probability"`
}

func (a answer) solutions() []jsonSolution {
	list := make([]jsonSolution, len(a.Solutions))
	for i, s := range a.Solutions {
		list[i] = jsonSolution{a.view.Deck.Names(s.Cards), s.Probability}
	}
	return list
}

func appendValue[T any](b []byte, value T) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // only names and finite numbers come here
	}
	return append(b, encoded...)
}
