#!/bin/sh
# Usage: run.sh BENCHMARK SIZE
# shellcheck source=profiles/lib/wrap.sh
. "$BENCHRUN_PROFILE_DIR/../../lib/wrap.sh"

benchmark=$1 size=$2
! is_quick || size=1
case $BENCHRUN_API:$benchmark in
opencl:NeuralNet | cuda:KernelCompile | cuda:QueueDelay) unsupported "SHOC has no $benchmark for this API." ;;
esac

set -- "-$BENCHRUN_API" -s "$size" -d "$BENCHRUN_DEVICE_INDEX"
[ "$BENCHRUN_API" = cuda ] || set -- "$@" -p "$BENCHRUN_PLATFORM_INDEX"
[ "$benchmark" = all ] || set -- "$@" -benchmark "$benchmark"

# The driver writes its logs where it runs, and only they say why a benchmark failed.
driver=$(readlink -f "$(command -v shocdriver)")
cd "$scratch"
PATH=$BENCHRUN_PROFILE_DIR/shield:$PATH "$driver" "$@"
[ ! -d Logs ] || find Logs -name 'dev*.err' -size +0 -exec tail -v -n 5 {} +
