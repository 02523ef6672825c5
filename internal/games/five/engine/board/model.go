package board

import (
	"embed"
	"fmt"
	"sync"

	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

//go:embed *.net
var networks embed.FS

// networkFile names the file with a rule's weights. Freestyle plays by gomoku's.
func networkFile(rule Rule) string {
	return [...]string{Exact: "gomoku.net", Freestyle: "gomoku.net", Renju: "renju.net", Pente: "pente.net"}[rule]
}

// Model has a network for each rule, prepared when the rule is first played.
type Model struct {
	nets [Pente + 1]func() *network.Net
}

// NewModel prepares the weights that weightsOf gives.
func NewModel(weightsOf func(Rule) *network.Weights) *Model {
	m := new(Model)
	for rule := Exact; rule <= Pente; rule++ {
		m.nets[rule] = sync.OnceValue(func() *network.Net { return network.New(weightsOf(rule), Lines(rule)) })
	}
	return m
}

// Tuned is the model that the engine ships with.
var Tuned = sync.OnceValue(func() *Model { return NewModel(TunedWeights) })

// TunedWeights are those of Tuned.
func TunedWeights(rule Rule) *network.Weights {
	file, err := networks.Open(networkFile(rule))
	var weights *network.Weights
	if err == nil {
		weights, err = network.Read(file)
	}
	if err != nil {
		panic(fmt.Sprintf("embedded weights: %v", err))
	}
	return weights
}
