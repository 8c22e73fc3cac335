#include "command.h"

#include <asm/siginfo.h>
#include <asm/signal.h>
#include <linux/filter.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>
#include <linux/signalfd.h>
#include <linux/wait.h>

#include "confinement.h"

enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 };

typedef uint64_t signal_set;

struct disposition {
  uintptr_t handler, flags, restorer;
  signal_set mask;
};

static const struct disposition DEFAULT_DISPOSITION;
static const signal_set ALL = ~(signal_set)0;
static struct disposition callers_sigchld;

static void install_filter(const struct program *program) {
  struct sock_fprog filter = {program->filter_size / sizeof(struct sock_filter), program->filter};
  long flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  long result = sys(seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
  // gVisor does not know the flag.
  if (result == -EINVAL) result = sys(seccomp, SECCOMP_SET_MODE_FILTER, flags = 0, &filter);
  if (result == -EACCES) {
    sys(prctl, PR_SET_NO_NEW_PRIVS, 1);
    result = sys(seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
  }
  if (result < 0) fail("cannot install a seccomp filter, so the command was not run", result);
}

// The supervisor refuses the first exec. Under some emulators it sees none, or its refusal has no effect.
static void try_refusal(void) {
  if (sys(execve, "") != -EPERM) fail("this system does not let a tracer refuse an exec, so the command was not run", 0);
}

static _Noreturn void exec_program(const struct program *program) {
  char **argv = program->argv;
  long error = sys(execve, program->path, argv, program->envp);
  if (error == -ENOEXEC) {
    // As execvp(3) does for a script with no `#!` line.
    argv[-1] = "/bin/sh";
    argv[0] = program->path;
    error = sys(execve, argv[-1], argv - 1, program->envp);
  }
  // EPERM is a refusal, which the supervisor has explained.
  if (error != -EPERM) complain("cannot run the program", error);
  quit(error == -ENOENT ? NOT_FOUND : NOT_EXECUTABLE);
}

void fork_command(struct command *command, const struct program *program, long supervisor, int private_fd) {
  signal_set callers_mask;
  int gate[2];
  char byte = 0;
  socket_pair(gate);
  sys(rt_sigprocmask, SIG_SETMASK, &ALL, &callers_mask, sizeof ALL);
  // An ignored SIGCHLD would discard the child's status.
  sys(rt_sigaction, SIGCHLD, &DEFAULT_DISPOSITION, &callers_sigchld, sizeof ALL);

  long pid = fork_process();
  if (pid == 0) {
    sys(close, gate[0]);
    sys(close, private_fd);
    // SIGKILL is the one fatal signal that the launcher cannot pass on.
    sys(prctl, PR_SET_PDEATHSIG, SIGKILL);
    sys(prctl, PR_SET_PTRACER, supervisor);
    if (!write_all(gate[1], &byte, 1)) quit(GUARD_FAILED);
    // These are slow, and need no tracer, so they are done while the supervisor decides. It must find a process to attach to.
    failure_gate = gate[1];
    enter_landlock();
    if (program->filter_size) install_filter(program);
    failure_gate = -1;
    if (!read_exactly(gate[1], &byte, 1)) quit(GUARD_FAILED);
    if (program->filter_size) try_refusal();
    // Last, because root needs no `no_new_privs` for the two before, and that flag would stop sudo.
    become_user();
    sys(rt_sigaction, SIGCHLD, &callers_sigchld, 0, sizeof ALL);
    sys(rt_sigprocmask, SIG_SETMASK, &callers_mask, 0, sizeof ALL);
    exec_program(program);
  }

  sys(close, gate[1]);
  sys(rt_sigprocmask, SIG_SETMASK, &callers_mask, 0, sizeof ALL);
  command->pid = pid;
  command->gate = gate[0];
  command->supervisor = supervisor;
  read_exactly(gate[0], &byte, 1);
}

void release_command(struct command *command) {
  // The launcher has no filter, so the command must not be able to take it over.
  sys(prctl, PR_SET_DUMPABLE, 0);
  sys(rt_sigprocmask, SIG_SETMASK, &ALL, 0, sizeof ALL);
  command->signals = above_stdio(sys(signalfd4, -1, &ALL, sizeof ALL, SFD_CLOEXEC));
  if (command->signals < 0) fail("cannot watch for signals", command->signals);
  // It has died already, when nothing was watching.
  if (!write_all(command->gate, "", 1)) sys(kill, sys(getpid), SIGCHLD);
  sys(close, command->gate);
}

void abandon_command(struct command *command) {
  if (!command->pid) return;
  kill_command(command);
  await_command(command);
  sys(close, command->gate);
  sys(rt_sigaction, SIGCHLD, &callers_sigchld, 0, sizeof ALL);
  *command = (struct command){.signals = -1};
}

static void take_default_action(int signal) {
  signal_set only = (signal_set)1 << (signal - 1);
  sys(rt_sigaction, signal, &DEFAULT_DISPOSITION, 0, sizeof only);
  sys(kill, sys(getpid), signal);
  sys(rt_sigprocmask, SIG_UNBLOCK, &only, 0, sizeof only);
  sys(rt_sigprocmask, SIG_BLOCK, &only, 0, sizeof only);
}

// Waits for any child, because as PID 1 the launcher inherits every orphan.
static void reap(struct command *command) {
  int status;
  for (long pid; (pid = sys(wait4, -1, &status, WNOHANG | WUNTRACED)) > 0;) {
    if (pid != command->pid) continue;
    if ((status & 0xff) == 0x7f) take_default_action(status >> 8);
    else command->ended = true, command->status = status;
  }
}

static void relay(const struct command *command, const struct signalfd_siginfo *received) {
  int signal = received->ssi_signo;
  long self = sys(getpid), sender = received->ssi_pid;
  if (sender == self || sender == command->supervisor) return;

  // A terminal signals its whole foreground group, except that a hang-up goes to the session's leader alone.
  bool hang_up = (signal == SIGHUP || signal == SIGCONT) && sys(getsid, 0) == self;
  bool from_timer = signal == SIGALRM || signal == SIGVTALRM || signal == SIGPROF;
  if (received->ssi_code == SI_KERNEL && !hang_up && !from_timer) {
    // A child such as timeout(1) has left for a group that it would have led without the launcher.
    if (sys(getpgid, command->pid) == command->pid && sys(getpgid, 0) == self) sys(kill, -command->pid, signal);
    return;
  }

  // Nothing says whether the child got this signal too. The supervisor knows, and drops a second copy by its sender.
  static siginfo_t relayed;
  relayed.si_signo = signal;
  relayed.si_code = SI_QUEUE;
  relayed.si_pid = self;
  relayed.si_uid = received->ssi_uid;
  relayed.si_int = sender;
  sys(rt_sigqueueinfo, command->pid, signal, &relayed);
}

void handle_signal(struct command *command) {
  struct signalfd_siginfo received;
  if (!read_exactly(command->signals, &received, sizeof received)) return;
  if (received.ssi_signo == SIGCHLD) reap(command);
  else if (!command->ended) relay(command, &received);
}

void kill_command(struct command *command) {
  if (command->pid && !command->ended) sys(kill, command->pid, SIGKILL);
}

void await_command(struct command *command) {
  if (command->pid && !command->ended) sys(wait4, command->pid, &command->status);
  command->ended = true;
}

void end_as_command(const struct command *command) {
  int signal = command->status & 0x7f;
  if (!signal) quit(command->status >> 8);
  take_default_action(signal);
  // PID 1 is immune to its own signals.
  quit(128 + signal);
}
