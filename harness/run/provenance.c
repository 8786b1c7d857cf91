#include "run/provenance.h"

#include "build_facts.h"
#include "system/digest.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>

json_t *describe_command(void) {
    const char *line = "mazebench";
    OWNED char *word = NULL;
    size_t capacity = 0;
    FILE *words = fopen("/proc/self/cmdline", "re");
    for (size_t place = 0; words && getdelim(&word, &capacity, 0, words) > 0; place++)
        if (place > 0)
            append_text(&line, " %s", shell_word(printable_text(word)));
    if (words)
        fclose(words);
    return must_have(json_string(line));
}

json_t *describe_now(void) {
    char stamp[32];
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime(&now));
    return must_have(json_string(stamp));
}

/* Arm kernels give no model name, only a part number. */
static const char *name_cpu(const char *architecture) {
    OWNED char *model = read_proc_field("/proc/cpuinfo", "model name");
    OWNED char *part = read_proc_field("/proc/cpuinfo", "CPU part");
    return model && *model ? printable_text(model)
                           : format_text("%s%s%s", architecture, part ? " " : "", part ? part : "");
}

machine this_machine(void) {
    static machine here;
    struct utsname system;
    if (!here.host && uname(&system) == 0)
        here = (machine){
            .host = printable_text(*system.nodename ? system.nodename : "unnamed"),
            .cpu = name_cpu(system.machine),
            .isa = mb_isa_name(mb_default_isa()),
            .system = format_text("%s %s %s", system.sysname, system.release, system.machine)};
    return here;
}

json_t *describe_machine(void) {
    const machine here = this_machine();
    return must_have(json_pack("{ss ss ss ss}", "host", here.host, "cpu", here.cpu, "isa", here.isa,
                               "system", here.system));
}

json_t *describe_digest(uint64_t digest) {
    return must_have(json_sprintf("%016" PRIx64, digest));
}

json_t *digest_files(const char *const *paths) {
    uint64_t digest = DIGEST_START;
    for (; *paths; paths++) {
        size_t size;
        OWNED char *bytes = read_whole_file(*paths, &size);
        if (!bytes)
            return NULL;
        digest = digest_bytes(digest, bytes, size);
    }
    return describe_digest(digest);
}

/* json_pack takes over each "o", and gives NULL if one is. */
json_t *describe_build(json_t *plugins) {
    const char *forced_isa = getenv("MAZEBENCH_ISA");
    return json_pack("{ss ss ss ss so so ss}", "version", MAZEBENCH_VERSION, "commit", BUILD_COMMIT,
                     "compiler", BUILD_COMPILER, "flags", BUILD_FLAGS, "id",
                     digest_files((const char *[]){"/proc/self/exe", NULL}), "plugins", plugins,
                     "forced_isa", forced_isa ? forced_isa : "");
}
