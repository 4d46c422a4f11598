package study

import "io"

func (s *Summary) writeHTML(w io.Writer) error { return nil }
