#!/bin/sh
# Usage: run.sh COLLECTIVE GPUS
# shellcheck source=profiles/lib/wrap.sh
. "$BENCHRUN_PROFILE_DIR/../../lib/wrap.sh"

program=$1_perf
need "$program" "Build it with the rest of nccl-tests."
[ "$2" = all ] || need_only_chosen_cuda_device

# nvidia-smi lists the GPUs that are hidden from CUDA too.
if [ -n "${CUDA_VISIBLE_DEVICES:-}" ]; then
    gpus=$(echo "$CUDA_VISIBLE_DEVICES" | awk -F, '{ print NF }')
else
    need nvidia-smi "It is needed to count the GPUs."
    capture nvidia-smi -L
    gpus=$(grep -c '^GPU ' "$scratch/output") || fail "nvidia-smi lists no GPU"
fi

largest=1G
! is_quick || largest=16M
set -- "$program" -b 1K -e "$largest" -f 4 -g "$gpus"
# Early versions do not print which collective they are.
echo "$*"
"$@"
