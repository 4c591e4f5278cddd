/* The OpenCL backend. It uses only OpenCL 1.2 calls. */
#include <string.h>

#include "wrappers/device/device.h"
#include "wrappers/device/opencl-list.h"

typedef struct {
    BrOpenDevice base;
    cl_context context;
    GPtrArray *programs;
    GPtrArray *kernels;
    guint busy_lanes; /* a bit for each lane with work that nobody has waited for */
    /* An event slows its launch by microseconds, so only the timed region's first and last get one. Which is
     * the last shows only afterwards: each launch is held back until the next command. */
    gboolean timing;
    BrLaunch held; /* its kernel is NULL when there is none */
    BrArgument held_arguments[BR_MAX_ARGUMENTS];
    cl_event first;
    cl_event last;
} OpenclDevice;

static const char *status_name(cl_int status)
{
#define NAMED(code)                                                                                          \
    {                                                                                                        \
        code, #code                                                                                          \
    }
    static const struct {
        cl_int status;
        const char *name;
    } names[] = {
        NAMED(CL_DEVICE_NOT_AVAILABLE),
        NAMED(CL_COMPILER_NOT_AVAILABLE),
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        NAMED(CL_OUT_OF_RESOURCES),
        NAMED(CL_OUT_OF_HOST_MEMORY),
        NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
        NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
        NAMED(CL_BUILD_PROGRAM_FAILURE),
        NAMED(CL_INVALID_VALUE),
        NAMED(CL_INVALID_COMMAND_QUEUE),
        NAMED(CL_INVALID_IMAGE_SIZE),
        NAMED(CL_INVALID_BINARY),
        NAMED(CL_INVALID_KERNEL_NAME),
        NAMED(CL_INVALID_ARG_INDEX),
        NAMED(CL_INVALID_ARG_SIZE),
        NAMED(CL_INVALID_KERNEL_ARGS),
        NAMED(CL_INVALID_WORK_GROUP_SIZE),
        NAMED(CL_INVALID_WORK_ITEM_SIZE),
        NAMED(CL_INVALID_BUFFER_SIZE),
        NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].status == status)
            return names[i].name;
    return "OpenCL error";
}

static gboolean check(cl_int status, const char *action, GError **error)
{
    if (status == CL_SUCCESS)
        return TRUE;
    const gboolean no_memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                               status == CL_OUT_OF_HOST_MEMORY || status == CL_INVALID_BUFFER_SIZE ||
                               status == CL_INVALID_IMAGE_SIZE;
    return br_kernels_fail(error, no_memory ? BR_KERNELS_NO_MEMORY : BR_KERNELS_FAILED, "%s: %s (%d)", action,
                           status_name(status), status);
}

static void release_program(gpointer program)
{
    clReleaseProgram(program);
}

static void release_kernel(gpointer kernel)
{
    clReleaseKernel(kernel);
}

static void clear_timer(OpenclDevice *device)
{
    g_clear_pointer(&device->first, clReleaseEvent);
    g_clear_pointer(&device->last, clReleaseEvent);
    device->timing = FALSE;
    device->held.kernel = NULL;
}

static void close_device(BrOpenDevice *base)
{
    OpenclDevice *device = (OpenclDevice *)base;
    clear_timer(device);
    g_ptr_array_unref(device->kernels);
    g_ptr_array_unref(device->programs);
    for (guint lane = 0; lane < BR_LANES; lane++)
        if (base->queues[lane])
            clReleaseCommandQueue(base->queues[lane]);
    g_clear_pointer(&device->context, clReleaseContext);
    g_free(device);
}

extern const BrBackend br_backend_opencl;

static BrOpenDevice *open_device(const BrDeviceInfo *info, GError **error)
{
    OpenclDevice *device = g_new0(OpenclDevice, 1);
    device->base = (BrOpenDevice){.backend = &br_backend_opencl, .info = info};
    device->programs = g_ptr_array_new_with_free_func(release_program);
    device->kernels = g_ptr_array_new_with_free_func(release_kernel);
    cl_device_id id = info->handle;
    cl_int status = CL_SUCCESS;
    device->context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    for (guint lane = 0; status == CL_SUCCESS && lane < BR_LANES; lane++)
        device->base.queues[lane] =
            clCreateCommandQueue(device->context, id, lane == 0 ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    if (check(status, "opening the device", error))
        return &device->base;
    close_device(&device->base);
    return NULL;
}

static void fail_build(cl_program program, cl_device_id id, GError **error)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    br_kernels_fail_build(error, log);
}

static gpointer build(BrOpenDevice *base, const BrBuild *request, GError **error)
{
    OpenclDevice *device = (OpenclDevice *)base;
    cl_device_id id = base->info->handle;
    cl_int status = CL_SUCCESS;
    cl_program program;
    if (request->binary) {
        size_t size = 0;
        const unsigned char *bytes = g_bytes_get_data(request->binary, &size);
        program = clCreateProgramWithBinary(device->context, 1, &id, &size, &bytes, NULL, &status);
    } else {
        const char *source = request->source;
        program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    }
    if (!check(status, "loading the program", error))
        return NULL;
    g_ptr_array_add(device->programs, program);
    status = clBuildProgram(program, 1, &id, request->opencl_3 ? "-w -cl-std=CL3.0" : "-w", NULL, NULL);
    if (status == CL_BUILD_PROGRAM_FAILURE)
        fail_build(program, id, error);
    return check(status, "building the program", error) ? program : NULL;
}

static gpointer find_kernel(BrOpenDevice *base, gpointer program, const char *name, GError **error)
{
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    if (!check(status, name, error))
        return NULL;
    g_ptr_array_add(((OpenclDevice *)base)->kernels, kernel);
    return kernel;
}

static cl_command_queue use_queue(BrOpenDevice *base)
{
    ((OpenclDevice *)base)->busy_lanes |= 1U << base->lane;
    return base->queues[base->lane];
}

static void release(BrOpenDevice *base, BrBuffer *buffer)
{
    if (buffer->storage && buffer->kind == BR_MEMORY_PINNED) {
        clEnqueueUnmapMemObject(base->queues[0], buffer->handle, buffer->storage, 0, NULL, NULL);
        clFinish(base->queues[0]);
    }
    if (buffer->handle)
        clReleaseMemObject(buffer->handle);
}

static gboolean allocate(BrOpenDevice *base, BrBuffer *buffer, GError **error)
{
    const gboolean pinned = buffer->kind == BR_MEMORY_PINNED;
    cl_int status = CL_SUCCESS;
    const cl_mem_flags place = pinned ? CL_MEM_ALLOC_HOST_PTR : buffer->storage ? CL_MEM_USE_HOST_PTR : 0;
    buffer->handle = clCreateBuffer(((OpenclDevice *)base)->context, CL_MEM_READ_WRITE | place, buffer->size,
                                    buffer->storage, &status);
    if (status == CL_SUCCESS && pinned)
        buffer->storage =
            clEnqueueMapBuffer(base->queues[0], buffer->handle, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                               buffer->size, 0, NULL, NULL, &status);
    if (status == CL_OUT_OF_RESOURCES || status == CL_MAP_FAILURE)
        status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return check(status, "allocating memory", error);
}

static gboolean make_image(BrOpenDevice *base, BrBuffer *image, const BrBuffer *texels, guint width,
                           guint height, GError **error)
{
    const cl_image_format format = {CL_RGBA, CL_FLOAT};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
    cl_int status = CL_SUCCESS;
    image->handle =
        clCreateImage(((OpenclDevice *)base)->context, CL_MEM_READ_ONLY, &format, &shape, NULL, &status);
    if (status == CL_SUCCESS)
        status = clEnqueueCopyBufferToImage(use_queue(base), texels->handle, image->handle, 0, (size_t[3]){0},
                                            (size_t[]){width, height, 1}, 0, NULL, NULL);
    return check(status, "making an image", error);
}

/* Where a command's event goes; NULL when the timer does not need it. */
static cl_event *timer_event(OpenclDevice *device, guint lane, gboolean may_be_last)
{
    if (!device->timing || lane != 0)
        return NULL;
    if (!device->first)
        return &device->first;
    g_clear_pointer(&device->last, clReleaseEvent);
    return may_be_last ? &device->last : NULL;
}

static gboolean enqueue(cl_command_queue queue, const BrLaunch *launch, cl_event *event, GError **error)
{
    for (guint i = 0; i < launch->argument_count; i++)
        if (!check(clSetKernelArg(launch->kernel, i, launch->arguments[i].size, &launch->arguments[i].value),
                   "setting a kernel's argument", error))
            return FALSE;
    const size_t local[] = {launch->grid.items[0], launch->grid.items[1]};
    const size_t global[] = {launch->grid.groups[0] * local[0], launch->grid.groups[1] * local[1]};
    return check(clEnqueueNDRangeKernel(queue, launch->kernel, global[1] > 1 ? 2 : 1, NULL, global, local, 0,
                                        NULL, event),
                 "launching a kernel", error);
}

static gboolean send_held(OpenclDevice *device, gboolean may_be_last, GError **error)
{
    const BrLaunch held = device->held;
    device->held.kernel = NULL;
    return !held.kernel || enqueue(device->base.queues[0], &held, timer_event(device, 0, may_be_last), error);
}

static gboolean transfer(BrOpenDevice *base, const BrTransfer *request, GError **error)
{
    if (!send_held((OpenclDevice *)base, base->lane != 0, error))
        return FALSE;
    cl_command_queue queue = use_queue(base);
    cl_mem memory = request->buffer->handle;
    cl_event *event = timer_event((OpenclDevice *)base, base->lane, TRUE);
    if (request->to_device)
        return check(clEnqueueWriteBuffer(queue, memory, request->awaited, request->offset, request->size,
                                          request->host, 0, NULL, event),
                     "uploading", error);
    return check(clEnqueueReadBuffer(queue, memory, request->awaited, request->offset, request->size,
                                     request->host, 0, NULL, event),
                 "downloading", error);
}

static gboolean launch(BrOpenDevice *base, const BrLaunch *request, GError **error)
{
    OpenclDevice *device = (OpenclDevice *)base;
    if (!send_held(device, base->lane != 0, error))
        return FALSE;
    if (!device->first || base->lane != 0)
        return enqueue(use_queue(base), request, timer_event(device, base->lane, TRUE), error);
    device->held = *request;
    device->held.arguments =
        memcpy(device->held_arguments, request->arguments, request->argument_count * sizeof(BrArgument));
    return TRUE;
}

/* Lane 0 always counts as busy, since vendor libraries put work there unseen. */
static gboolean finish(BrOpenDevice *base, GError **error)
{
    gboolean ok = send_held((OpenclDevice *)base, TRUE, error);
    const guint busy = ((OpenclDevice *)base)->busy_lanes | 1;
    ((OpenclDevice *)base)->busy_lanes = 0;
    for (guint lane = 0; busy > 1 && lane < BR_LANES; lane++)
        if (busy & 1U << lane)
            clFlush(base->queues[lane]);
    for (guint lane = 0; lane < BR_LANES; lane++)
        if (busy & 1U << lane)
            ok &= check(clFinish(base->queues[lane]), "waiting for the device", error);
    return ok;
}

static gboolean start_timer(BrOpenDevice *base, G_GNUC_UNUSED GError **error)
{
    clear_timer((OpenclDevice *)base);
    ((OpenclDevice *)base)->timing = TRUE;
    return TRUE;
}

static gboolean add_interval(cl_event from, cl_profiling_info from_when, cl_event to,
                             cl_profiling_info to_when, double *seconds, GError **error)
{
    cl_ulong from_ns = 0, to_ns = 0;
    if (!check(clGetEventProfilingInfo(from, from_when, sizeof from_ns, &from_ns, NULL), "reading the timer",
               error) ||
        !check(clGetEventProfilingInfo(to, to_when, sizeof to_ns, &to_ns, NULL), "reading the timer", error))
        return FALSE;
    *seconds += (double)(gint64)(to_ns - from_ns) * 1e-9;
    return TRUE;
}

static gboolean stop_timer(BrOpenDevice *base, double *seconds, GError **error)
{
    OpenclDevice *device = (OpenclDevice *)base;
    *seconds = 0;
    const gboolean ok = finish(base, error) && add_interval(device->first, CL_PROFILING_COMMAND_START,
                                                            device->last ? device->last : device->first,
                                                            CL_PROFILING_COMMAND_END, seconds, error);
    clear_timer(device);
    return ok;
}

static gboolean time_launches(BrOpenDevice *base, const BrLaunch *launches, guint count, BrLaunchDelay *delay,
                              GError **error)
{
    g_autofree cl_event *events = g_new0(cl_event, count);
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < count; i++)
        ok = enqueue(use_queue(base), &launches[i], &events[i], error);
    ok &= finish(base, error);
    *delay = (BrLaunchDelay){0};
    for (guint i = 0; i < count && events[i]; i++) {
        ok = ok &&
             add_interval(events[i], CL_PROFILING_COMMAND_QUEUED, events[i], CL_PROFILING_COMMAND_START,
                          &delay->queued_to_start_s, error) &&
             add_interval(events[i], CL_PROFILING_COMMAND_SUBMIT, events[i], CL_PROFILING_COMMAND_START,
                          &delay->submitted_to_start_s, error);
        clReleaseEvent(events[i]);
    }
    delay->queued_to_start_s /= count;
    delay->submitted_to_start_s /= count;
    return ok;
}

const BrBackend br_backend_opencl = {
    .name = "opencl",
    .list = br_opencl_list,
    .open = open_device,
    .close = close_device,
    .build = build,
    .find_kernel = find_kernel,
    .allocate = allocate,
    .make_image = make_image,
    .release = release,
    .transfer = transfer,
    .launch = launch,
    .finish = finish,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
    .time_launches = time_launches,
};
