package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport"
)

// shardFlag reads I/N.
type shardFlag shaderport.Shard

func (s *shardFlag) Type() string { return "I/N" }

func (s *shardFlag) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

func (s *shardFlag) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var indexErr, countErr error
	s.Index, indexErr = strconv.Atoi(strings.TrimSpace(index))
	s.Count, countErr = strconv.Atoi(strings.TrimSpace(count))
	if indexErr != nil || countErr != nil || s.Index < 1 || s.Index > s.Count {
		return errors.New("expected I/N with I from 1 to N, such as 2/4")
	}
	return nil
}
