package ir

import (
	"reflect"
	"slices"
	"testing"
)

func TestUsageFollowsEveryChangeToABody(t *testing.T) {
	a, b := &Var{Name: "a", Type: FloatType, Class: Uniform, Pos: 1}, &Var{Name: "b", Type: FloatType, Class: Uniform, Pos: 2}
	result := &Return{Value: Read(a)}
	branch := &If{Cond: Zero(BoolType), Then: Block{result}}
	f := &Func{Result: FloatType, Body: Block{branch}}
	expect := func(change string, sine bool, structs int, globals ...*Var) {
		t.Helper()
		if u := Reach(f); !slices.Equal(u.Globals, globals) || len(u.Structs) != structs || f.Has(Sin) != sine {
			t.Errorf("after %s: %d globals, %d structs, and sine is %v", change, len(u.Globals), len(u.Structs), f.Has(Sin))
		}
	}
	expect("nothing", false, 0, a)
	result.Value = New(Sin, FloatType, Read(b))
	expect("a new operand", true, 0, b)
	branch.Else.Add(&Return{Value: Read(a)})
	expect("a new statement", true, 0, a, b)
	branch.Else = nil
	expect("dropping the last statement", true, 0, b)
	local := &Declare{Var: &Var{Type: FloatType}}
	f.Body = Block{local}
	expect("a new body", false, 0)
	local.Var = &Var{Type: &Type{Kind: StructKind, Fields: []*Var{{Type: FloatType}}}}
	expect("a new variable", false, 1)
}

func TestACloneHasEveryFieldOfItsFunction(t *testing.T) {
	f := &Func{Name: "f", Params: []*Var{{Type: FloatType}}, Result: Void, Body: Block{&Discard{}}, Effects: true, Pos: 1, Order: 1, Doc: []string{""}}
	for field, value := range reflect.ValueOf(*Clone(f)[0]).Fields() {
		if value.IsZero() {
			t.Errorf("%s is not copied, or this test does not set it", field.Name)
		}
	}
}
