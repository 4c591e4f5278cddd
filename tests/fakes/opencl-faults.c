/* Preloaded before the OpenCL loader, it makes a real driver misbehave as $OPENCL_FAULT says:
 *   half-launch     a workload's kernels run only half of their groups
 *   half-upload     large uploads move only half of their bytes; half-download likewise
 *   small-memory    buffers above 4 MiB cannot be had
 *   no-compiler     every build fails
 *   timer=0.8       the device's timer runs at that share of the true rate
 *   lengths=0.8     it runs true, but each command's end is stamped at that share of its length
 *   late-start      the timer is honest, but launches are slow to enqueue and none starts until the host
 * waits late-wakeup     the timer is honest, but the host learns 30 ms late that the device has finished */
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

enum {
    LARGE_TRANSFER = 1 << 16,
    SMALL_MEMORY = 4 << 20,
    LATE_US = 30000,
    ENQUEUE_US = 2000
};

static int has_fault(const char *name)
{
    const char *fault = getenv("OPENCL_FAULT");
    return fault && strcmp(fault, name) == 0;
}

/* The number after `prefix`, or 1 under any other fault. */
static double fault_factor(const char *prefix)
{
    const char *fault = getenv("OPENCL_FAULT");
    return fault && strncmp(fault, prefix, strlen(prefix)) == 0 ? strtod(fault + strlen(prefix), NULL) : 1;
}

/* Under late-start, the event that the first launch since the last wait is held back by. */
static cl_event gate;

static void open_gate(void)
{
    if (gate) {
        clSetUserEventStatus(gate, CL_COMPLETE);
        clReleaseEvent(gate);
    }
    gate = NULL;
}

static void close_gate(cl_command_queue queue)
{
    usleep(ENQUEUE_US);
    if (gate)
        return;
    cl_context context = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    gate = clCreateUserEvent(context, NULL);
    clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's names differ between its
// versions

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local, cl_uint waits,
                              const cl_event *wait_list, cl_event *event)
{
    char name[256] = {0};
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    size_t items[2] = {global[0], dimensions > 1 ? global[1] : 1};
    if (has_fault("half-launch") && strncmp(name, "br_", 3) != 0)
        items[0] = items[0] / local[0] / 2 * local[0];
    if (has_fault("late-start"))
        close_gate(queue);
    if (items[0] == 0)
        return clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, local, waits, wait_list,
                                        event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void *host, cl_uint waits, const cl_event *wait_list,
                            cl_event *event)
{
    open_gate();
    size /= has_fault("half-upload") && size >= LARGE_TRANSFER ? 2 : 1;
    return REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, host, waits, wait_list, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void *host, cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    open_gate();
    size /= has_fault("half-download") && size >= LARGE_TRANSFER ? 2 : 1;
    return REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, host, waits, wait_list, event);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    if (!has_fault("small-memory") || size <= SMALL_MEMORY)
        return REAL(clCreateBuffer)(context, flags, size, host, status);
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    options = has_fault("no-compiler") ? "-D__kernel=@" : options;
    return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void *value,
                               size_t *written)
{
    cl_ulong start = 0, *stamp = value;
    REAL(clGetEventProfilingInfo)(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    const cl_int status = REAL(clGetEventProfilingInfo)(event, name, size, value, written);
    if (status != CL_SUCCESS)
        return status;
    if (name == CL_PROFILING_COMMAND_END)
        *stamp = start + (cl_ulong)((double)(*stamp - start) * fault_factor("lengths="));
    *stamp = (cl_ulong)((long double)*stamp * fault_factor("timer="));
    return status;
}

cl_int clFinish(cl_command_queue queue)
{
    open_gate();
    const cl_int status = REAL(clFinish)(queue);
    if (has_fault("late-wakeup"))
        usleep(LATE_US);
    return status;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
