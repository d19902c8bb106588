package shaderport

import "github.com/shaderport/shaderport/diag"

func emitWeb(c conversion) ([]output, diag.List) {
	return nil, diag.List{diag.At(diag.BadSetting, diag.Location{File: c.in.path}, "%s cannot be written yet", c.target)}
}
