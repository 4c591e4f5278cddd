# shellcheck shell=sh
# Shared by the profiles that wrap original programs. docs/originals.md describes them.

set -eu
exec 2>&1

scratch=$(mktemp -d -p "$BENCHRUN_SCRATCH")
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# Ends the trial without a figure and without failing. The profiles' parsers look for these words.
unsupported() {
    echo "Cannot run here: $*"
    exit 0
}

fail() {
    echo "$*"
    exit 1
}

is_quick() {
    [ "${BENCHRUN_QUICK:-0}" != 0 ]
}

# need PROGRAM HINT: for a program that only some of a profile's choices use.
need() {
    command -v "$1" >/dev/null || unsupported "$1 is not on PATH. $2"
}

# Sets $file to the absolute path of a file that the user named.
find_file() {
    file=$(cd "${BENCHRUN_CALLER_DIR:-.}" && readlink -f -- "$1") || file=$1
    [ -f "$file" ] || fail "there is no file $file"
}

# Runs a command and keeps its output in $scratch/output. Output of a failure goes to the log.
capture() {
    "$@" >"$scratch/output" 2>&1 </dev/null && return
    status=$?
    cat "$scratch/output"
    exit "$status"
}

# Reads lines of "NUMBER NAME", and prints the number if just one of them names the chosen device.
number_by_name() {
    awk 'function plain(text) { gsub(/[_ ]+/, " ", text); sub(/ $/, "", text); return text }
        BEGIN { name = " " plain(ENVIRON["BENCHRUN_DEVICE_NAME"]) }
        { line = plain($0) }
        substr(line, length(line) - length(name) + 1) == name { count++; number = $1 }
        END { if (count == 1) print number }'
}

# Sets $number for a program that counts the devices of all OpenCL platforms in one sequence. The arguments
# are a command that lists them as number_by_name takes them.
find_opencl_number() {
    number=$BENCHRUN_DEVICE_INDEX
    [ "$BENCHRUN_PLATFORM_INDEX" != 0 ] || return 0
    number=$("$@" | number_by_name)
    [ -z "$number" ] || return 0
    need clinfo "It is needed to tell devices of one name apart."
    number=$(clinfo -l | awk -v wanted="$BENCHRUN_PLATFORM_INDEX" -v offset="$BENCHRUN_DEVICE_INDEX" '
        /^Platform #/ && platforms++ == wanted { print devices + offset; exit }
        /Device #/ { devices++ }')
    [ -n "$number" ] || fail "clinfo does not list the OpenCL platform $BENCHRUN_PLATFORM_INDEX"
}

# For a program that orders devices in its own way, and shows the order only when it runs. RUN takes a device's
# number and captures its output; LIST prints the devices in that output. Sets $number.
run_on_listed_device() {
    "$1" 0
    "$2" | sed 's/^/Listed device /'
    number=$("$2" | number_by_name)
    [ -n "$number" ] || unsupported "the program lists no device, or several, named $BENCHRUN_DEVICE_NAME." \
        "Hide those of the same name, with CUDA_VISIBLE_DEVICES or ROCR_VISIBLE_DEVICES."
    [ "$number" = 0 ] || "$1" "$number"
}

# Leaves CUDA programs only the chosen device, as number 0.
hide_other_cuda_devices() {
    if [ -n "${BENCHRUN_DEVICE_UUID:-}" ]; then
        export CUDA_VISIBLE_DEVICES="GPU-${BENCHRUN_DEVICE_UUID#GPU-}"
    fi
}

# For a program that would otherwise load every GPU.
need_only_chosen_cuda_device() {
    [ -n "${BENCHRUN_DEVICE_UUID:-}" ] || unsupported "$BENCHRUN_DEVICE_NAME has no UUID to choose it by."
    hide_other_cuda_devices
}

# For a program with no device switch, which takes the first GPU of the first OpenCL platform.
need_first_gpu() {
    [ "$BENCHRUN_DEVICE_TYPE" = gpu ] || unsupported "$1 runs only on a GPU."
    [ "$BENCHRUN_PLATFORM_INDEX:$BENCHRUN_DEVICE_INDEX" = 0:0 ] ||
        unsupported "$1 always takes the first device of the first OpenCL platform, and $BENCHRUN_DEVICE_NAME" \
            "is another. Hide the others, with CUDA_VISIBLE_DEVICES, ROCR_VISIBLE_DEVICES or OCL_ICD_VENDORS."
}

# For a program that reads its kernels and data from the folder where it was built. Its builds for other APIs
# have the same name, and would measure something else.
capture_in_own_folder() {
    path=$(readlink -f "$(command -v "$1")")
    shift
    if head -c 4 "$path" | grep -q ELF && ! grep -q clCreateContext "$path"; then
        unsupported "$path is not the OpenCL build."
    fi
    cd "$(dirname "$path")"
    capture "$path" "$@"
}
