package main

import (
	"slices"
	"testing"
)

func TestThePageRepeatsOnlyFlagsThatRenderHas(t *testing.T) {
	command := checkCommand(new(output))
	if err := command.ParseFlags([]string{"--to", "glsl", "-D", "A=1, 2", "-DB", "--report", "r", "--keyword", "X,Y", "--size", "4x3", "--shard", "1/2"}); err != nil {
		t.Fatal(err)
	}
	if got := givenShaderFlags(command); !slices.Equal(got, []string{"--define=A=1, 2", "--define=B", "--keyword=X", "--keyword=Y", "--size=4x3"}) {
		t.Errorf("%q", got)
	}
}
