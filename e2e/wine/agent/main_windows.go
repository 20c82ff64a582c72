// Agent runs a command in jobs, as agents run their servers, and kills the jobs when the command has ended:
//
//	agent.exe KIND[,KIND...] PROGRAM ARGS...
//
// Each KIND is a job inside the one before: "open" lets a process leave, and "closed" does not.
package main

import (
	"log"
	"os"
	"os/exec"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	var jobs []windows.Handle
	for kind := range strings.SplitSeq(os.Args[1], ",") {
		job, err := windows.CreateJobObject(nil, nil)
		check(err)
		var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
		limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
		if kind == "open" {
			limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK
		}
		_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
		check(err)
		// This process joins, so that the command is in the job from its first instruction.
		check(windows.AssignProcessToJobObject(job, windows.CurrentProcess()))
		jobs = append(jobs, job)
	}
	cmd := exec.Command(os.Args[2], os.Args[3:]...)
	cmd.Stdin, cmd.Stdout = os.Stdin, os.Stdout
	check(cmd.Run())
	check(windows.TerminateJobObject(jobs[0], 0))
	time.Sleep(30 * time.Second) // under Wine, the call can return before this process has ended
	log.Fatal("the job has not ended its processes")
}
