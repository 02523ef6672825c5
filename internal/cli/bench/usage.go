package bench

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// cpuTime is the processor time that a process has used, or 0 where there is no /proc.
func cpuTime(pid int) time.Duration {
	const tick = 10 * time.Millisecond // USER_HZ, the same on every Linux
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) < 13 {
		return 0
	}
	user, _ := strconv.Atoi(fields[11])
	system, _ := strconv.Atoi(fields[12])
	return time.Duration(user+system) * tick
}

// residentMiB is a process's peak resident memory. Without /proc it is the present figure, or 0.
func residentMiB(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, figure, found := strings.Cut(string(status), "VmHWM:")
	if !found {
		output, _ := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
		figure = string(output)
	}
	var kib float64
	_, _ = fmt.Sscan(figure, &kib)
	return rounded(kib / 1024)
}

// cpuUse is processor time by process.
type cpuUse struct{ hall, xmpp, database, generator time.Duration }

func (h *Hall) cpu() cpuUse {
	use := cpuUse{generator: cpuTime(os.Getpid())}
	if h.process != nil {
		use.hall = cpuTime(h.process.Pid())
	}
	if h.servers.xmpp != nil {
		use.xmpp = cpuTime(h.servers.xmpp.Pid())
	}
	if h.servers.database != nil {
		use.database = cpuTime(h.servers.database.Pid())
	}
	return use
}
