package pattern

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// Knots is the number of phases that have weights of their own, one for every
// ten empty squares. A position between two knots takes from both.
const Knots = 7

// Grain is the number of a Model's units in a disc.
const Grain = 8

// Model has a weight for each knot and slot.
type Model [Knots][]int16

// NewModel gives weights of zero.
func NewModel() (m Model) {
	for knot := range m {
		m[knot] = make([]int16, Slots())
	}
	return m
}

// stageLength is how many numbers of empty squares share one blend of the knots.
const stageLength = 4

// Blend gives the knot at or below a number of empty squares, and the share of the knot above.
func Blend(empties int) (knot int, share float32) {
	middle := min(float32(empties/stageLength*stageLength)+(stageLength-1)/2.0, 60) / 10
	knot = min(int(middle), Knots-2)
	return knot, middle - float32(knot)
}

// Encode writes each weight as its difference from the knot before. Most are zero, and so compress well.
func (m Model) Encode() []byte {
	var plain []byte
	for slot := range Slots() {
		before := int16(0)
		for _, weights := range m {
			plain, before = binary.AppendVarint(plain, int64(weights[slot]-before)), weights[slot]
		}
	}
	var file bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&file, gzip.BestCompression)
	_, _ = writer.Write(plain) // a buffer cannot fail
	_ = writer.Close()
	return file.Bytes()
}

// Decode is the inverse of Encode.
func Decode(file []byte) (Model, error) {
	reader, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return Model{}, fmt.Errorf("reading weights: %w", err)
	}
	plain, err := io.ReadAll(io.LimitReader(reader, int64(Slots())*Knots*binary.MaxVarintLen16+1))
	if err != nil {
		return Model{}, fmt.Errorf("reading weights: %w", err)
	}
	m := NewModel()
	for slot := range Slots() {
		weight := int16(0)
		for _, weights := range m {
			difference, length := binary.Varint(plain)
			if length <= 0 {
				return Model{}, errors.New("too few weights for these patterns")
			}
			weight, plain = weight+int16(difference), plain[length:]
			weights[slot] = weight
		}
	}
	if len(plain) > 0 {
		return Model{}, errors.New("too many weights for these patterns")
	}
	return m, nil
}
