package diag

import "strings"

// Code names a kind of diagnostic. Codes are stable; docs/diagnostics.md has an example of each.
type Code string

// The shader is wrong, or could not be read.
const (
	Unreadable     Code = "unreadable"
	Unwritable     Code = "unwritable"
	ShaderLab      Code = "shaderlab"
	Directive      Code = "directive"
	MissingInclude Code = "missing-include"
	Syntax         Code = "syntax"
	Undeclared     Code = "undeclared"
	Redeclared     Code = "redeclared"
	TypeMismatch   Code = "type-mismatch"
	BadCall        Code = "bad-call"
	NotAssignable  Code = "not-assignable"
	NotConstant    Code = "not-constant"
	BadDeclaration Code = "bad-declaration"
	ControlFlow    Code = "control-flow"
	EntryPoint     Code = "entry-point"
	Limit          Code = "limit"
	BadSetting     Code = "bad-setting"
	Internal       Code = "internal"
)

// The shader may be right, but is out of scope or beyond a target.
const (
	UnsupportedSurface       Code = "unsupported-surface"
	UnsupportedLighting      Code = "unsupported-lighting"
	UnsupportedStage         Code = "unsupported-stage"
	UnsupportedResource      Code = "unsupported-resource"
	UnsupportedPipeline      Code = "unsupported-pipeline"
	UnsupportedFixedFunction Code = "unsupported-fixed-function"
	UnsupportedLanguage      Code = "unsupported-language"
	UnsupportedByTarget      Code = "unsupported-by-target"
)

// A check did not pass.
const (
	Rejected      Code = "rejected"
	Mismatch      Code = "mismatch"
	MissingGolden Code = "missing-golden"
	StaleGolden   Code = "stale-golden"
	WorkerFault   Code = "worker-fault"
	Unproven      Code = "unproven"
)

// The work went on.
const (
	Encoding           Code = "encoding"
	IgnoredInitializer Code = "ignored-initializer"
	SkippedPass        Code = "skipped-pass"
	NoMipmaps          Code = "no-mipmaps"
	NoStencil          Code = "no-stencil"
	NoDepthBuffer      Code = "no-depth-buffer"
	TakenFor           Code = "taken-for"
	NoOrder            Code = "no-order"
	UnsetUniform       Code = "unset-uniform"
	PipelineDiffers    Code = "pipeline-differs"
	StaleOutput        Code = "stale-output"
)

// Running the shader showed something that its author should know.
const (
	GPUDependent  Code = "gpu-dependent"
	Undefined     Code = "undefined"
	NotFinite     Code = "not-finite"
	TimePrecision Code = "time-precision"
	HalfPrecision Code = "half-precision"
	DriverLimit   Code = "driver-limit"
	SkippedCase   Code = "skipped-case"
)

// Severity returns the severity of every diagnostic with this code.
func (c Code) Severity() Severity {
	switch c {
	case Encoding, IgnoredInitializer, SkippedPass, NoMipmaps, NoStencil, PipelineDiffers, NoOrder, UnsetUniform, StaleOutput,
		GPUDependent, Undefined, NotFinite, TimePrecision, HalfPrecision, DriverLimit, SkippedCase:
		return Warning
	case NoDepthBuffer, TakenFor:
		return Info
	}
	return Error
}

// Unsupported reports whether the code blames shaderport's scope and not the shader.
func (c Code) Unsupported() bool { return strings.HasPrefix(string(c), "unsupported-") }
