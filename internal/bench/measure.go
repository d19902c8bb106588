package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// cost is what one run of something takes.
type cost struct {
	wall, cpu time.Duration
	memory    int64 // in bytes: a command's peak, or all that a call allocates
}

// per shares the time among n files or frames.
func (c cost) per(n int) cost {
	return cost{c.wall / time.Duration(n), c.cpu / time.Duration(n), c.memory}
}

// median repeats a run for a quarter of a second, and at least three times unless that takes more than two seconds.
func median(run func() cost) cost {
	var runs []cost
	for start := time.Now(); time.Since(start) < time.Second/4 || len(runs) < 3 && time.Since(start) < 2*time.Second; {
		runs = append(runs, run())
	}
	middle := func(of func(cost) int64) int64 {
		slices.SortFunc(runs, func(a, b cost) int { return cmp.Compare(of(a), of(b)) })
		return of(runs[(len(runs)-1)/2])
	}
	return cost{
		time.Duration(middle(func(c cost) int64 { return int64(c.wall) })),
		time.Duration(middle(func(c cost) int64 { return int64(c.cpu) })),
		middle(func(c cost) int64 { return c.memory }),
	}
}

// job is commands that run one after another, each as a process of its own.
type job struct {
	commands [][]string
	before   func() // is not timed; may be nil
	mayFail  bool   // exit status 1 is expected, as it is of a corpus
}

// command makes a job of one command.
func command(args ...string) job { return job{commands: [][]string{args}} }

// measure returns the job's median time, from the start of each process to its end, and the peak memory of the largest.
func (j job) measure() cost {
	memory := j.measureOnce().memory // which warms the caches too
	c := median(func() cost { return j.once() })
	c.memory = memory
	return c
}

// once runs each command, with wrapper before it.
func (j job) once(wrapper ...string) (c cost) {
	if j.before != nil {
		j.before()
	}
	for _, args := range j.commands {
		args = slices.Concat(wrapper, args)
		process := exec.Command(args[0], args[1:]...)
		start := time.Now()
		err := process.Run()
		c.wall += time.Since(start)
		if err != nil && !(j.mayFail && process.ProcessState.ExitCode() == 1) {
			said, _ := exec.Command(args[0], args[1:]...).CombinedOutput()
			check(fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, said))
		}
		c.cpu += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	}
	return c
}

// measureOnce is for a long job. It asks GNU time for the peak, at the price of a millisecond: Linux starts a child's
// own figure at its parent's, and this parent is large.
func (j job) measureOnce() cost {
	log := must(os.CreateTemp("", "shaderport-peak"))
	defer os.Remove(log.Name())
	check(log.Close())
	c := j.once("time", "--quiet", "--append", "--format=%M", "--output="+log.Name())
	for kibibytes := range strings.FieldsSeq(string(must(os.ReadFile(log.Name())))) {
		c.memory = max(c.memory, must(strconv.ParseInt(kibibytes, 10, 64))<<10)
	}
	return c
}

// measureCall times a function in this process. Before is not timed, and may be nil.
func measureCall(before, call func()) cost {
	return median(func() cost {
		if before != nil {
			before()
		}
		var first, last runtime.MemStats
		runtime.ReadMemStats(&first)
		start, used := time.Now(), cpuTime()
		call()
		c := cost{wall: time.Since(start), cpu: cpuTime() - used}
		runtime.ReadMemStats(&last)
		c.memory = int64(last.TotalAlloc - first.TotalAlloc)
		return c
	})
}
