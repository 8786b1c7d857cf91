# shellcheck shell=bash
# One side of a comparison is a folder $work/SIDE: a state of the repository in tree/, and what was
# built from it.

# shellcheck source=scripts/gate/builds.sh
source "$(dirname "${BASH_SOURCE[0]}")/builds.sh"

# What the user asked for. With none of it, the sides are mazebench's library.
plugin_files=() solver='' build_command='' times_commands=false
workloads=() compare_options=()

output_option='^(--(markdown|junit|chart|json|benchmark-json))='

is_own_project() { [[ ${#plugin_files[@]} == 0 && -z $solver ]]; }

check_sources() {
    local file
    for file in "${plugin_files[@]}"; do
        [[ -f $file ]] || die "there is no file $file"
        [[ $file == *.@(c|cc|cp|cpp|cxx|c++|C|s|S) ]] ||
            die "$file is not C or C++ source; give --build COMMAND, and --plugin for the .so that it makes"
    done
}

check_request() {
    if is_own_project; then
        [[ -z $build_command ]] || die "--build needs what it makes: --plugin FILE.so or --solver COMMAND"
        [[ -d $root/algorithms ]] || die "say what to gate, with --plugin or --solver; see '$self --help'"
        return
    fi
    ! $times_commands || die "--commands times mazebench itself; leave out --plugin and --solver"
    [[ ${#plugin_files[@]} == 0 || -z $solver ]] || die "gate --plugin and --solver one at a time"
    if [[ -z $build_command ]]; then
        check_sources
    elif [[ -z $solver ]]; then
        [[ ${#plugin_files[@]} == 1 && ${plugin_files[0]} == *.so?(.[0-9]*) ]] ||
            die "with --build, --plugin names the one .so file that it makes"
    fi
}

# Sets $repository, and $here, the current folder within it. Plugins' paths become relative to it.
find_repository() {
    local start=. i
    check_request
    repository=$root here=.
    ! is_own_project || return 0
    [[ $solver$build_command ]] || start=$(dirname "${plugin_files[0]}")
    repository=$(git -C "$start" rev-parse --show-toplevel 2>/dev/null) ||
        die "$(realpath "$start") is in no git repository; build both versions and use 'mazebench compare'"
    here=$(realpath --relative-to="$repository" .)
    for i in "${!plugin_files[@]}"; do
        plugin_files[i]=$(realpath -m --relative-to="$repository" "${plugin_files[i]}")
        [[ ${plugin_files[i]} != ../* ]] || die "${plugin_files[i]} lies outside $repository; give a path within it"
    done
}

# compare sees only the copies, so it cannot tell that an output would replace their originals. Any
# file of the repository may be read by a build, unless it is untracked and of a kind that compare
# writes.
check_outputs() {
    local option output input path words
    mapfile -d '' words < <(xargs printf '%s\0' <<<"$solver")
    for option in "${compare_options[@]}"; do
        output=${option#*=}
        [[ $option =~ $output_option && -f $output ]] || continue
        for input in "${plugin_files[@]/#/"$repository"/}" "${words[@]#-*=}"; do
            [[ ! $output -ef $input ]] || die "writing $output would replace an input; choose another name"
        done
        path=$(realpath -- "$output")
        [[ $path == "$repository"/* ]] || continue
        [[ $path == *.@(md|xml|json|svg|pdf|png) &&
            -z $(git -C "$repository" --literal-pathspecs ls-files --recurse-submodules -- "$path") ]] ||
            die "writing $output would replace a file of the repository; choose another name"
    done
}

# export_commit REPOSITORY COMMIT TREE: through an index of its own, so that the repository's stays
# as it is. Submodules come from their checkouts.
export_commit() {
    local index=$work/index mode commit path
    mkdir -p "$3"
    GIT_INDEX_FILE=$index quietly "read $2" git -C "$1" read-tree "$2"
    GIT_INDEX_FILE=$index quietly "export $2" git -C "$1" checkout-index --all --prefix="$3/"
    rm -f "$index"
    while IFS=$' \t' read -r -d '' mode _ commit path; do
        [[ $mode != 160000 || ! -e $1/$path/.git ]] || export_commit "$1/$path" "$commit" "$3/$path"
    done < <(git -C "$1" ls-tree -r -z "$2")
}

# A user's own commands may write where they run, so they get a copy, without the products of
# earlier builds.
export_working_tree() {
    if [[ -z $solver$build_command ]]; then
        mkdir -p "${1%/*}"
        ln -s "$repository" "$1"
        return
    fi
    mkdir -p "$1"
    {
        git -C "$repository" ls-files -z
        git -C "$repository" ls-files -z --others --exclude-standard --directory --exclude='*.o'
    } | tar -C "$repository" --exclude-caches-all --exclude-tag-all=CMakeCache.txt --exclude=.git \
        --ignore-failed-read --warning=none --null --files-from - -cf - | tar -C "$1" -xf -
}

compile_plugin() {
    local side=$work/$1 source compiler linker=${CC:-cc} flags libraries objects=()
    read -ra flags <<<"${CFLAGS:--O2}"
    read -ra libraries <<<"${LDLIBS:-} -lm"
    for source in "${plugin_files[@]}"; do
        [[ -f $side/tree/$source ]] || continue
        compiler=${CC:-cc}
        [[ $source == *.c ]] || compiler=${CXX:-c++} linker=${CXX:-c++}
        objects+=("$side/${#objects[@]}.o")
        quietly "compile the ${1:0:7} $source" env -C "$side/tree" "$compiler" -I"$headers" "${flags[@]}" \
            -fPIC -ffunction-sections -c "$source" -o "${objects[-1]}"
    done
    ((${#objects[@]})) || die "${plugin_files[0]} is not in the ${1:0:7} commit; name a ref that has it"
    quietly "archive the ${1:0:7} objects" ar qcs "$side/code.a" "${objects[@]}"
    place "$side/code.a" "$side/placements" 1 "$linker" "${libraries[@]}"
}

run_build_command() {
    local tree=$work/$1/tree
    [[ $solver ]] || rm -f "$tree/${plugin_files[0]}"
    CPATH=$headers${CPATH:+:$CPATH} quietly "build the ${1:0:7} side" \
        env -C "$tree/$here" sh -c "${build_command//"$repository"/"$tree"}" </dev/null
    [[ $solver || -f $tree/${plugin_files[0]} ]] ||
        die "'$build_command' made no ${plugin_files[0]} on the ${1:0:7} side; check --plugin"
}

build_side() {
    local side=$work/$1
    if [[ $build_command ]]; then
        run_build_command "$1"
    elif ((${#plugin_files[@]})); then
        compile_plugin "$1"
    elif [[ -z $solver ]]; then
        [[ -d $side/tree/algorithms ]] || die "the ${1:0:7} side has no algorithms/ folder; name a later ref"
        if $times_commands; then
            build_program "$side/tree" "$side/mazebench"
        else
            build_library "$side/tree" "$side/code.a"
            place_library "$side/code.a" "$side/placements" 1
        fi
    fi
}

shell_words() {
    local word quoted=()
    for word; do
        [[ $word =~ ^[[:alnum:]_./=:+-]+$ ]] || word=${word@Q}
        quoted+=("$word")
    done
    echo "${quoted[*]}"
}

# The solver's command for one side. A path into the repository would have both sides run the same
# code, so it is led into the side's tree. Only an interpreter, as in .venv/, may stay behind.
solver_command() {
    local tree=$work/$1/tree words i path
    mapfile -d '' words < <(xargs printf '%s\0' <<<"$solver")
    for i in "${!words[@]}"; do
        path=$(realpath -m -s --relative-to="$repository" -- "${words[i]:-/}")
        if [[ ${words[i]} != */* || $path == ..* ]]; then
            [[ ${words[i]} != ../* || ! -e ${words[i]} ]] || words[i]=$PWD/${words[i]}
        elif ((i == 0 && ${#words[@]} > 1)) && [[ -e ${words[i]} && ! -e $tree/$path ]] &&
            git -C "$repository" check-ignore -q "$path"; then
            words[i]=$repository/$path
        elif [[ ${words[i]} == /* ]]; then
            words[i]=$tree/$path
        fi
    done
    shell_words env -C "$tree/$here" "${words[@]}"
}

# can_start SIDE...
can_start() {
    local side
    for side; do
        "$mazebench" list --solver "$(solver_command "$side")" &>/dev/null || return
    done
}

# default_option OPTION VALUE
default_option() {
    [[ " ${compare_options[*]}" == *" $1="* ]] || compare_options+=("$1=$2")
}

# compare_sides OLD NEW [OPTION...]
compare_sides() {
    local side sides=()
    for side in "$1" "$2"; do
        if [[ $solver ]]; then
            sides+=(--solver "$(solver_command "$side")")
        elif [[ $build_command ]]; then
            sides+=("$work/$side/tree/${plugin_files[0]}")
        else
            sides+=("$work/$side/placements")
        fi
    done
    "$mazebench" compare "${sides[@]}" "${workloads[@]}" "${compare_options[@]}" "${@:3}"
}
