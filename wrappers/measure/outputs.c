/* What a task's step writes. */
#include <string.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/state.h"

void br_output_part(BrBench *bench, const BrBuffer *buffer, guint64 offset, guint64 bytes, BrElement element)
{
    g_assert(offset + bytes <= buffer->size);
    const BrOutput output = {.buffer = buffer, .offset = offset, .bytes = bytes, .element = element};
    g_array_append_val(bench->outputs, output);
}

void br_output(BrBench *bench, const BrBuffer *buffer, BrElement element)
{
    br_poison(bench, buffer);
    br_output_part(bench, buffer, 0, buffer->size, element);
}

void br_host_output(BrBench *bench, gpointer host, guint64 bytes, BrElement element)
{
    memset(host, 0xFF, bytes);
    const BrOutput output = {.host = host, .bytes = bytes, .element = element};
    g_array_append_val(bench->outputs, output);
}

void br_poison_outputs(BrBench *bench, const BrTask *task, gpointer state)
{
    g_array_set_size(bench->outputs, 0);
    if (br_ok(bench))
        task->poison(bench, state);
}
