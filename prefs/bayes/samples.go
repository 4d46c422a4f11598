package bayes

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
)

// A sampleSet is most of a saved session, so it packs itself. Each byte
// position of a term, and of the rest of a hypothesis, is compressed as a run
// of its own, since its values are alike.
type sampleSet []hypothesis

// A hypothesis is laid out as its terms and then its other fields.
var (
	termBytes = binary.Size(term{})
	restAt    = MaxRelevant * termBytes
	restBytes = binary.Size(hypothesis{}) - restAt
)

var errSamples = errors.New("the posterior's samples are cut short or out of range")

// GobEncode implements gob.GobEncoder.
func (s sampleSet) GobEncode() ([]byte, error) {
	var terms, rests []byte
	one := make([]byte, restAt+restBytes)
	for i := range s {
		if _, err := binary.Encode(one, binary.LittleEndian, &s[i]); err != nil {
			return nil, err
		}
		terms, rests = append(terms, one[:int(s[i].Size)*termBytes]...), append(rests, one[restAt:]...)
	}
	var packed bytes.Buffer
	packer, err := flate.NewWriter(&packed, flate.HuffmanOnly)
	if err != nil {
		return nil, err
	}
	err = errors.Join(writeRuns(packer, rests, restBytes), writeRuns(packer, terms, termBytes), packer.Close())
	return packed.Bytes(), err
}

// GobDecode implements gob.GobDecoder.
func (s *sampleSet) GobDecode(data []byte) error {
	packed := flate.NewReader(bytes.NewReader(data))
	rests, err := readRuns(packed, restBytes)
	if err != nil {
		return err
	}
	terms, err := readRuns(packed, termBytes)
	if err != nil {
		return err
	}
	*s = make(sampleSet, len(rests)/restBytes)
	one := make([]byte, restAt+restBytes)
	for i := range *s {
		h := &(*s)[i]
		copy(one[restAt:], rests[i*restBytes:])
		if _, err := binary.Decode(one, binary.LittleEndian, h); err != nil || h.Size > MaxRelevant {
			return errSamples
		}
		n, err := binary.Decode(terms, binary.LittleEndian, h.terms())
		if err != nil {
			return errSamples
		}
		terms = terms[n:]
	}
	return nil
}

// writeRuns writes the number of records, then the first byte of each, then the second, and so on.
func writeRuns(w *flate.Writer, records []byte, size int) error {
	run := make([]byte, len(records)/size)
	err := binary.Write(w, binary.LittleEndian, uint32(len(run)))
	for at := 0; at < size && err == nil; at++ {
		for i := range run {
			run[i] = records[i*size+at]
		}
		if _, err = w.Write(run); err == nil {
			err = w.Flush()
		}
	}
	return err
}

func readRuns(r io.Reader, size int) ([]byte, error) {
	const most = 1 << 20
	var count uint32
	if binary.Read(r, binary.LittleEndian, &count) != nil || count > most {
		return nil, errSamples
	}
	run, records := make([]byte, count), make([]byte, int(count)*size)
	for at := range size {
		if _, err := io.ReadFull(r, run); err != nil {
			return nil, errSamples
		}
		for i, b := range run {
			records[i*size+at] = b
		}
	}
	return records, nil
}
