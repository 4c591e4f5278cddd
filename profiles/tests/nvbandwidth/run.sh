#!/bin/sh
# Usage: run.sh GPUS
# shellcheck source=profiles/lib/wrap.sh
. "$BENCHRUN_PROFILE_DIR/../../lib/wrap.sh"

[ "$1" = all ] || need_only_chosen_cuda_device
if is_quick; then
    nvbandwidth --testSamples 1
else
    nvbandwidth
fi
