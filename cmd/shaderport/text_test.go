package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/shaderport/shaderport/internal/testkit"
)

// steering would clear a terminal in two ways, and turn the text after it round.
const steering = "\x1b[2J\u009b2J\u202e"

const loud = `Shader "@" {
Properties { [Header(@)] _Gain ("@", Range(0, 1)) = 1  _MainTex ("@", 2D) = "@" {} }
SubShader { Tags { "Queue" = "@" } Pass { Name "@" ZTest Always Tags { "LightMode" = "Always" }
CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
sampler2D _MainTex;
float _Gain;
float4 frag(v2f_img i) : SV_Target {
	float4 c = tex2D(_MainTex, i.uv) * _Gain; // @
	return c;
}
ENDCG
} } }`

func TestUsersTextCannotSteerTheTerminal(t *testing.T) {
	const name = "a" + steering + "\n::stop"
	text := strings.ReplaceAll(loud, "@", steering)
	good := testkit.Write(t, name+".shader", text)
	bad := testkit.Write(t, name+".shader", strings.Replace(text, "* _Gain", "* nothing", 1))
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		status int
		args   []string
	}{
		{allGood, []string{"inspect", good}},
		{allGood, []string{"trace", good, "--pixel", "1,1"}},
		{allGood, []string{"convert", good, "--to", "glsl,wgsl,urp,web", "-o", "out"}},
		{allGood, []string{"check", good, "--to", "urp", "--size", "8x8", "--cases", "0", "--goldens", name, "--update", "--report", name}},
		{someBad, []string{"inspect", bad}},
		{someBad, []string{"convert", bad, "--to", "glsl", "-o", "out"}},
		{someBad, []string{"convert", bad, "--to", "glsl", "-o", "out", "--format", "github"}},
		{cannotRun, []string{"convert", good + "x", "--to", "glsl", "-o", "out"}},
		{cannotRun, []string{"convert", good + "x", "--to", "glsl", "-o", "out", "--format", "github"}},
		{cannotRun, []string{"render", good, "-o", good + string(os.PathSeparator) + "a.png"}},
	} {
		var printed bytes.Buffer
		status := run(c.args, &printed, &printed)
		if steers := func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }; status != c.status ||
			strings.ContainsFunc(printed.String(), steers) || strings.Contains(printed.String(), "\n::stop") {
			t.Errorf("%q gives status %d, and prints %q", c.args, status, &printed)
		}
	}
}
