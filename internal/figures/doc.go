// Package figures holds the tests that measure shaderport on other people's files, which are not in the checkout.
// Each skips unless the environment says where those are. docs/accuracy.md has their results.
package figures
