// Package shaderport ports Unity shaders to other engines, and proves that they still draw the same picture.
//
// # One shader
//
// [Load] and [LoadFS] read a [Shader]: one variant of a file, with its scene. [Shader.Translate] gives its code in a
// [Target]'s language, [Shader.Render] its picture, and [Shader.Trace] its values at one pixel. They write no files.
//
// # Files and folders
//
// [Convert] and [Check] are the commands of those names, and [CheckGoldens] is the part of a check that needs no GPU.
// They give a [Result] for each file and target, so a fault in a shader is not their error.
// Package shaderporttest makes a test of CheckGoldens.
//
// # Where files come from
//
// Shaders, includes, scene files, materials and textures are read from the disk, or all from Options.FS if it is set.
// Options.Overlay lays text over either. What shaderport itself writes, goldens too, is always on the disk.
//
// # Concurrency
//
// Every function may be called from many goroutines, and so may the methods of a [Shader] and a [Checker].
// A [Renderer] is for one. Whatever draws takes a context, and returns its error soon after it is cancelled.
//
// # What must be installed
//
// Check, and a Renderer on a target, start the program shaderport-gpu, which runs only on Linux. [Doctor] says what
// it lacks. The rest is pure Go, and needs nothing.
package shaderport
