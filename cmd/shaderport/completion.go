package main

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/validator/scenefile"
)

// addCompletions has the shells complete every command's files and flags.
// What a flag takes is read from its name and its usage, so a new one needs no entry here.
func addCompletions(root *cobra.Command) {
	for _, command := range root.Commands() {
		if strings.Contains(command.Use, "PATH") || strings.Contains(command.Use, "FILE") {
			command.ValidArgsFunction = filesEnding("shader", "hlsl")
		} else {
			command.ValidArgsFunction = cobra.NoFileCompletions
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			_ = command.RegisterFlagCompletionFunc(flag.Name, completer(flag)) // it fails if the flag brought its own
		})
	}
	cobra.CheckErr(root.RegisterFlagCompletionFunc("format", formats))

	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Example = "  shaderport help convert"
		case "completion":
			command.Example = `  source <(shaderport completion bash)
  source <(shaderport completion zsh)
  shaderport completion fish | source
  shaderport completion powershell | Out-String | Invoke-Expression`
		}
	}
}

func completer(flag *pflag.Flag) cobra.CompletionFunc {
	switch takes, _ := pflag.UnquoteUsage(flag); {
	case takes == "TARGET" || takes == "TARGETS":
		return targetsOf(flag.Usage, takes == "TARGETS")
	case flag.Name == "scene":
		return filesEnding("toml")
	case flag.Name == "pass" || flag.Name == "keyword" || flag.Name == "set" || flag.Name == "sampler":
		return namesInShader(flag.Name)
	case takes == "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case strings.Contains(takes, "FILE") || takes == "OUT":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	default: // of "all|N", only the word in lower case stands for itself
		words := slices.DeleteFunc(strings.Split(takes, "|"), func(word string) bool {
			return word != strings.ToLower(word) || !strings.Contains(flag.Usage, "`")
		})
		return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	}
}

func filesEnding(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

func formats(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	return formatsOf(command.Name()), cobra.ShellCompDirectiveNoFileComp
}

// targetsOf offers the languages, and any other target that a flag's usage names.
func targetsOf(usage string, isList bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
		words := strings.FieldsFunc(usage, func(r rune) bool { return !unicode.IsLetter(r) })
		others := slices.DeleteFunc([]shaderport.Target{shaderport.URP, shaderport.Builtin, shaderport.Web}, func(t shaderport.Target) bool {
			return !slices.Contains(words, string(t))
		})
		before := ""
		if isList {
			before = typed[:strings.LastIndex(typed, ",")+1]
		}
		for _, target := range slices.Concat(shaderport.Targets, others) {
			if !slices.Contains(strings.Split(before, ","), string(target)) {
				offers = append(offers, before+string(target))
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

// namesInShader offers what the command's first file has for a flag to name.
func namesInShader(flag string) cobra.CompletionFunc {
	return func(_ *cobra.Command, paths []string, _ string) (offers []string, directive cobra.ShellCompDirective) {
		directive = cobra.ShellCompDirectiveNoFileComp
		if len(paths) == 0 {
			return nil, directive
		}
		shader, err := shaderport.Load(paths[0], shaderport.Options{})
		if err != nil {
			return nil, directive
		}
		var known scenefile.Vocabulary
		known.Learn(shader.IR)
		switch flag {
		case "keyword":
			offers = slices.Sorted(maps.Keys(known.Keywords))
		case "pass":
			for _, pass := range shader.IR.Passes {
				offers = append(offers, pass.Name)
			}
		default:
			directive |= cobra.ShellCompDirectiveNoSpace
			for _, p := range shader.IR.Properties {
				if isTexture := p.Default == nil; isTexture == (flag == "sampler") {
					offers = append(offers, p.Name+"=")
				}
			}
		}
		// A shell would take some characters of a pass's name for its own syntax.
		return slices.DeleteFunc(offers, func(name string) bool {
			return name == "" || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && r != '=' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		}), directive
	}
}
