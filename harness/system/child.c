#include "system/child.h"

#include "system/clock.h"
#include "system/failure.h"
#include "system/footprint.h"
#include "system/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHILD_SOCKET = 3, CHILD_LIFELINE = 4, FIRST_SPARE = 5, LOOK_EVERY_MS = 50 };

void *shared_allocate(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return must_have(memory == MAP_FAILED ? NULL : memory);
}

void shared_free(void *memory, size_t size) {
    if (memory)
        munmap(memory, size);
}

static void keep_only(int socket, int lifeline, int output) {
    const int spare_socket = fcntl(socket, F_DUPFD, FIRST_SPARE);
    const int spare_lifeline = fcntl(lifeline, F_DUPFD, FIRST_SPARE);
    const int spare_output = fcntl(output, F_DUPFD, FIRST_SPARE);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(spare_output, STDOUT_FILENO);
    dup2(spare_output, STDERR_FILENO);
    dup3(spare_socket, CHILD_SOCKET, O_CLOEXEC);
    dup2(spare_lifeline, CHILD_LIFELINE);
    closefrom(FIRST_SPARE);
    setvbuf(stdout, NULL, _IOLBF, 0); /* or a crash would lose the last lines */
}

/* However the parent ends, its end of the lifeline closes, and the kernel then kills this whole
 * process group, with anything that a solver started. */
static void die_with(pid_t parent) {
    setpgid(0, 0);
    fcntl(CHILD_LIFELINE, F_SETOWN, -getpid());
    fcntl(CHILD_LIFELINE, F_SETSIG, SIGKILL);
    fcntl(CHILD_LIFELINE, F_SETFL, O_ASYNC);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_TROUBLE);
}

static void become_expendable(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    FILE *first_to_go = fopen("/proc/self/oom_score_adj", "w");
    if (first_to_go) {
        fputs("1000", first_to_go);
        fclose(first_to_go);
    }
}

void child_start(child *process, void (*body)(child *self, void *context), void *context) {
    int sockets[2], lifeline[2], output[2];
    *process = (child){0};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 ||
        pipe2(lifeline, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0)
        abandon("cannot start a process: %s; raise 'ulimit -n'", strerror(errno));
    process->pulse = shared_allocate(sizeof *process->pulse);
    const pid_t parent = getpid();
    fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0) {
        keep_only(sockets[1], lifeline[0], output[1]);
        die_with(parent);
        become_expendable();
        process->socket = CHILD_SOCKET;
        body(process, context);
        _exit(EXIT_DONE);
    }
    if (pid < 0)
        abandon("cannot start a process: %s; try with less running", strerror(errno));
    setpgid(pid, pid);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    *process = (child){pid, sockets[0], lifeline[1], output[0], process->pulse, false, "", ""};
    close(sockets[1]);
    close(lifeline[0]);
    close(output[1]);
}

/* One read takes all that a pipe can hold. False at the end of the output. */
static bool take_output(child *process) {
    char text[OUTPUT_TAIL_SIZE + (1 << 16)];
    char *const fresh = stpcpy(text, process->printed);
    const ssize_t count = read(process->output, fresh, 1 << 16);
    if (count <= 0)
        return count < 0;
    if (process->echoes)
        fwrite(fresh, 1, (size_t)count, stderr);
    char *const end = fresh + count;
    for (char *zero = fresh; (zero = memchr(zero, 0, (size_t)(end - zero)));)
        *zero = ' ';
    *end = '\0';
    stpcpy(process->printed, end - text < OUTPUT_TAIL_SIZE ? text : end + 1 - OUTPUT_TAIL_SIZE);
    return true;
}

/* Returns the child's wait status. */
static int kill_and_reap(child *process) {
    int status = 0;
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL);
    waitpid(process->pid, &status, 0);
    take_output(process);
    close(process->socket);
    close(process->lifeline);
    close(process->output);
    shared_free(process->pulse, sizeof *process->pulse);
    process->pid = 0;
    process->socket = -1;
    return status;
}

void child_stop(child *process) {
    if (process->pid > 0)
        kill_and_reap(process);
}

bool child_send(child *process, const void *data, size_t size) {
    for (size_t sent = 0; sent < size;) {
        const ssize_t count =
            send(process->socket, (const char *)data + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void describe_ending(int status, char *text, size_t size) {
    if (WIFSIGNALED(status))
        snprintf(text, size, "was killed by signal %d (%s)", WTERMSIG(status),
                 strsignal(WTERMSIG(status)));
    else
        snprintf(text, size, "exited with status %d", WEXITSTATUS(status));
}

static child_outcome note_crash(child *process) {
    if (process->pid > 0)
        describe_ending(kill_and_reap(process), process->fate, sizeof process->fate);
    return CHILD_CRASHED;
}

/* Its socket can outlive it, in a process that it started. */
static bool has_ended(const child *process) {
    siginfo_t ending = {0};
    waitid(P_PID, (id_t)process->pid, &ending, WEXITED | WNOHANG | WNOWAIT);
    return ending.si_pid != 0;
}

double child_bytes(const child *process) {
    const pid_t delegate = process->pid > 0 ? process->pulse->delegate : 0;
    return process_bytes(delegate ? delegate : process->pid);
}

/* Stopping a child short of all the memory spares the other programs. */
static bool hogs_memory(const child *process) {
    static double limit;
    limit = limit > 0 ? limit : memory_limit("");
    return child_bytes(process) > 0.75 * limit;
}

/* Waits for the socket until the time of the next look, taking the output meanwhile. */
static bool is_readable_soon(child *process) {
    struct pollfd watched[] = {{process->socket, POLLIN, 0}, {process->output, POLLIN, 0}};
    const int64_t look_ns = now_ns() + INT64_C(1000000) * LOOK_EVERY_MS;
    for (int wait_ms = LOOK_EVERY_MS; wait_ms > 0 && poll(watched, 2, wait_ms) > 0;
         wait_ms = (int)((look_ns - now_ns()) / 1000000)) {
        if (watched[1].revents && !take_output(process))
            watched[1].fd = -1;
        if (watched[0].revents)
            return true;
    }
    return false;
}

/* Idle time is counted in looks, not by the clock, so that a suspended sweep times nothing out. */
static child_outcome await_data(child *process) {
    uint64_t beats = process->pulse->beats;
    for (int idle_looks = 0; !is_readable_soon(process);) {
        if (has_ended(process))
            return is_readable_soon(process) ? CHILD_OK : note_crash(process);
        if (hogs_memory(process)) {
            child_stop(process);
            snprintf(process->fate, sizeof process->fate, "took three quarters of the memory");
            return CHILD_CRASHED;
        }
        const double timeout = process->pulse->timeout;
        const uint64_t beats_now = process->pulse->beats;
        idle_looks = beats_now == beats ? idle_looks + 1 : 0;
        beats = beats_now;
        if (timeout > 0 && idle_looks * 1e-3 * LOOK_EVERY_MS >= timeout) {
            child_stop(process);
            snprintf(process->fate, sizeof process->fate, "gave no answer in %g s", timeout);
            return CHILD_TIMED_OUT;
        }
    }
    return CHILD_OK;
}

child_outcome child_receive(child *process, void *data, size_t size) {
    for (size_t received = 0; received < size;) {
        const child_outcome waited = process->pid > 0 ? await_data(process) : CHILD_OK;
        if (waited != CHILD_OK)
            return waited;
        const ssize_t count = read(process->socket, (char *)data + received, size - received);
        if (count == 0 || (count < 0 && errno != EINTR))
            return note_crash(process);
        received += count > 0 ? (size_t)count : 0;
    }
    return CHILD_OK;
}
