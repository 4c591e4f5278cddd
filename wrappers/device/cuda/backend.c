/* The CUDA backend: the driver API, with kernels from NVRTC. */
#include "wrappers/device/cuda/compile.h"
#include "wrappers/device/cuda/driver.h"
#include "wrappers/device/cuda/toolkit.h"
#include "wrappers/device/device.h"

enum {
    TEXEL_BYTES = 16
};

typedef struct {
    BrOpenDevice base;
    CUcontext context;
    CUevent start;
    CUevent end;
} CudaDevice;

static CUstream stream(const BrOpenDevice *base)
{
    return base->queues[base->lane];
}

static CUdeviceptr address(const BrBuffer *buffer)
{
    return (CUdeviceptr)(guintptr)buffer->handle;
}

/* Releasing the context unloads its modules. */
static void close_device(BrOpenDevice *base)
{
    CudaDevice *device = (CudaDevice *)base;
    g_clear_pointer(&device->start, br_cuda.cuEventDestroy);
    g_clear_pointer(&device->end, br_cuda.cuEventDestroy);
    for (guint lane = 0; lane < BR_LANES; lane++)
        if (base->queues[lane])
            br_cuda.cuStreamDestroy(base->queues[lane]);
    if (device->context)
        br_cuda.cuDevicePrimaryCtxRelease(GPOINTER_TO_INT(base->info->handle));
    g_free(device);
}

extern const BrBackend br_backend_cuda;

/* The primary context, because that is the one that NVIDIA's libraries use. */
static BrOpenDevice *open_device(const BrDeviceInfo *info, GError **error)
{
    CudaDevice *device = g_new0(CudaDevice, 1);
    device->base = (BrOpenDevice){.backend = &br_backend_cuda, .info = info};
    br_toolkit_choose(info->nvidia_arch, NULL); /* now, so that it is part of the driver's fingerprint */
    CUresult status = br_cuda.cuDevicePrimaryCtxRetain(&device->context, GPOINTER_TO_INT(info->handle));
    if (status == CUDA_SUCCESS)
        status = br_cuda.cuCtxSetCurrent(device->context);
    for (guint lane = 0; status == CUDA_SUCCESS && lane < BR_LANES; lane++) {
        CUstream created = NULL;
        status = br_cuda.cuStreamCreate(&created, CU_STREAM_NON_BLOCKING);
        device->base.queues[lane] = created;
    }
    if (status == CUDA_SUCCESS)
        status = br_cuda.cuEventCreate(&device->start, CU_EVENT_DEFAULT);
    if (status == CUDA_SUCCESS)
        status = br_cuda.cuEventCreate(&device->end, CU_EVENT_DEFAULT);
    if (br_cuda_check(status, "opening the device", error))
        return &device->base;
    close_device(&device->base);
    return NULL;
}

static gpointer build(BrOpenDevice *base, const BrBuild *request, GError **error)
{
    if (request->binary) {
        br_kernels_fail(error, BR_KERNELS_UNSUPPORTED, "a prebuilt binary can be loaded only through OpenCL");
        return NULL;
    }
    g_autoptr(GBytes) image =
        br_cuda_compile(request->source, base->info->nvidia_arch, request->uncached, error);
    CUmodule module = NULL;
    if (image)
        br_cuda_check(br_cuda.cuModuleLoadData(&module, g_bytes_get_data(image, NULL)), "loading the kernels",
                      error);
    return module;
}

static gpointer find_kernel(G_GNUC_UNUSED BrOpenDevice *base, gpointer program, const char *name,
                            GError **error)
{
    CUfunction function = NULL;
    return br_cuda_check(br_cuda.cuModuleGetFunction(&function, program, name), name, error) ? function
                                                                                             : NULL;
}

static gboolean allocate(G_GNUC_UNUSED BrOpenDevice *base, BrBuffer *buffer, GError **error)
{
    if (buffer->kind == BR_MEMORY_PINNED)
        return br_cuda_check(br_cuda.cuMemAllocHost(&buffer->storage, buffer->size),
                             "allocating pinned memory", error);
    CUdeviceptr pointer = 0;
    const CUresult status = br_cuda.cuMemAlloc(&pointer, buffer->size);
    buffer->handle = (gpointer)(guintptr)pointer;
    return br_cuda_check(status, "allocating memory", error);
}

static gboolean make_image(BrOpenDevice *base, BrBuffer *image, const BrBuffer *texels, guint width,
                           guint height, GError **error)
{
    const CUDA_ARRAY_DESCRIPTOR shape = {
        .Width = width, .Height = height, .Format = CU_AD_FORMAT_FLOAT, .NumChannels = 4};
    CUarray array = NULL;
    if (!br_cuda_check(br_cuda.cuArrayCreate(&array, &shape), "making an image", error))
        return FALSE;
    image->storage = array;
    const CUDA_MEMCPY2D copy = {
        .srcMemoryType = CU_MEMORYTYPE_DEVICE,
        .srcDevice = address(texels),
        .srcPitch = (size_t)width * TEXEL_BYTES,
        .dstMemoryType = CU_MEMORYTYPE_ARRAY,
        .dstArray = array,
        .WidthInBytes = (size_t)width * TEXEL_BYTES,
        .Height = height,
    };
    const CUDA_RESOURCE_DESC resource = {.resType = CU_RESOURCE_TYPE_ARRAY, .res.array.hArray = array};
    const CUDA_TEXTURE_DESC sampling = {.addressMode = {CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP},
                                        .filterMode = CU_TR_FILTER_MODE_POINT};
    CUtexObject texture = 0;
    CUresult status = br_cuda.cuMemcpy2DAsync(&copy, stream(base));
    if (status == CUDA_SUCCESS)
        status = br_cuda.cuTexObjectCreate(&texture, &resource, &sampling, NULL);
    image->handle = (gpointer)(guintptr)texture;
    return br_cuda_check(status, "filling an image", error);
}

static void release(G_GNUC_UNUSED BrOpenDevice *base, BrBuffer *buffer)
{
    if (buffer->handle)
        (buffer->kind == BR_MEMORY_IMAGE ? br_cuda.cuTexObjectDestroy : br_cuda.cuMemFree)(address(buffer));
    if (buffer->storage && buffer->kind == BR_MEMORY_IMAGE)
        br_cuda.cuArrayDestroy(buffer->storage);
    else if (buffer->storage)
        br_cuda.cuMemFreeHost(buffer->storage);
}

static gboolean free_bytes(G_GNUC_UNUSED BrOpenDevice *base, guint64 *bytes)
{
    size_t available = 0, total = 0;
    const CUresult status = br_cuda.cuMemGetInfo(&available, &total);
    *bytes = available;
    return status == CUDA_SUCCESS;
}

static gboolean transfer(BrOpenDevice *base, const BrTransfer *request, GError **error)
{
    const CUdeviceptr at = address(request->buffer) + request->offset;
    if (request->to_device)
        return br_cuda_check(br_cuda.cuMemcpyHtoDAsync(at, request->host, request->size, stream(base)),
                             "uploading", error);
    return br_cuda_check(br_cuda.cuMemcpyDtoHAsync(request->host, at, request->size, stream(base)),
                         "downloading", error);
}

static gboolean launch(BrOpenDevice *base, const BrLaunch *request, GError **error)
{
    const BrGrid *grid = &request->grid;
    if (grid->groups[0] > G_MAXINT32 || grid->groups[1] > G_MAXUINT16)
        return br_kernels_fail(error, BR_KERNELS_FAILED, "a launch has too many groups for CUDA");
    void *arguments[BR_MAX_ARGUMENTS];
    for (guint i = 0; i < request->argument_count; i++)
        arguments[i] = (void *)&request->arguments[i].value;
    return br_cuda_check(br_cuda.cuLaunchKernel(request->kernel, (guint)grid->groups[0],
                                                (guint)grid->groups[1], 1, grid->items[0], grid->items[1], 1,
                                                0, stream(base), arguments, NULL),
                         "launching a kernel", error);
}

static gboolean finish(G_GNUC_UNUSED BrOpenDevice *base, GError **error)
{
    return br_cuda_check(br_cuda.cuCtxSynchronize(), "waiting for the device", error);
}

static gboolean start_timer(BrOpenDevice *base, GError **error)
{
    return br_cuda_check(br_cuda.cuEventRecord(((CudaDevice *)base)->start, base->queues[0]),
                         "starting the timer", error);
}

static gboolean stop_timer(BrOpenDevice *base, double *seconds, GError **error)
{
    const CudaDevice *device = (CudaDevice *)base;
    float milliseconds = 0;
    const gboolean ok =
        br_cuda_check(br_cuda.cuEventRecord(device->end, base->queues[0]), "stopping the timer", error) &&
        finish(base, error) &&
        br_cuda_check(br_cuda.elapsed_ms(&milliseconds, device->start, device->end), "reading the timer",
                      error);
    *seconds = milliseconds * 1e-3;
    return ok;
}

static gboolean time_launches(G_GNUC_UNUSED BrOpenDevice *base, G_GNUC_UNUSED const BrLaunch *launches,
                              G_GNUC_UNUSED guint count, G_GNUC_UNUSED BrLaunchDelay *delay, GError **error)
{
    return br_kernels_fail(error, BR_KERNELS_UNSUPPORTED,
                           "CUDA does not record when a launch was queued or submitted");
}

const BrBackend br_backend_cuda = {
    .name = "cuda",
    .list = br_cuda_list,
    .open = open_device,
    .close = close_device,
    .build = build,
    .find_kernel = find_kernel,
    .allocate = allocate,
    .make_image = make_image,
    .release = release,
    .free_bytes = free_bytes,
    .transfer = transfer,
    .launch = launch,
    .finish = finish,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
    .time_launches = time_launches,
};
