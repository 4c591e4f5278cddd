/* An analogue of Rodinia's Heartwall: points on two rings are tracked through a video by normalised
 * cross-correlation, with an upload for each frame. The video is generated speckle whose motion is known. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"

enum {
    SEED = 841,
    INNER_POINTS = 20,
    OUTER_POINTS = 31,
    REACH = 15, /* of the search, each way */
    OFFSETS = 2 * REACH + 1,
    MOST_MOVEMENT = 10,
    PARTS = 2, /* groups that share a point's offsets */
    SLICE_ITEMS = 32,
    FILL_GROUP = 64,
    BATCH = 10, /* of frames */
    MOST_SIDE = 51,
    SAMPLED_SCORES = 32,
};

static const double old_share = 0.87;    /* of a template, when the frame is blended into it */
static const double track_tolerance = 2; /* in pixels: tracks are whole, and the tissue deforms */
static const double score_tolerance = 1e-4;

typedef struct {
    guint width, height, frames, points;
    guint side;         /* of a template: an odd multiple of 3 */
    guint blend_period; /* in frames */
} Geometry;

static const Geometry geometries[] = {
    [BR_SCALE_TINY] = {100, 99, 4, 2, 9, 2},
    [BR_SCALE_QUICK] = {609, 590, 12, INNER_POINTS + OUTER_POINTS, MOST_SIDE, 10},
    [BR_SCALE_FULL] = {609, 590, 100, INNER_POINTS + OUTER_POINTS, MOST_SIDE, 10},
};

typedef struct {
    guint32 x, y;
} Pixel;

/* The tissue that starts at p is at scale * p + (x, y). */
typedef struct {
    double scale, x, y;
} Motion;

typedef struct {
    Geometry size;
    guint8 *video; /* pinned */
    Pixel starts[INNER_POINTS + OUTER_POINTS];
    Pixel *host_tracks; /* pinned; by frame, then point */
    guint64 frame_bytes;
    BrBuffer *slots[2 * BATCH]; /* for frames */
    BrBuffer *templates, *moments, *tracks;
    BrBuffer *scores; /* by frame after the first, point and offset */
    gpointer blend, correlate, locate;
    guint items;
} Tracker;

/* A beat contracts the tissue about the middle, while all of it sways. */
static Motion motion_at(const Geometry *size, guint frame)
{
    const double beat = 2 * G_PI * frame / 25, sway = 2 * G_PI * frame / 33;
    const double contraction = 0.02 * (1 - cos(beat));
    return (Motion){1 - contraction, contraction * size->width / 2 + 12 * sin(beat),
                    contraction * size->height / 2 + 9 * sin(sway)};
}

static Pixel start_of(const Geometry *size, guint point)
{
    const gboolean inner = point < INNER_POINTS;
    const double angle = 2 * G_PI * point / (inner ? INNER_POINTS : OUTER_POINTS);
    const double radius = size->height * (inner ? 0.19 : 0.34);
    return (Pixel){(guint32)(size->width / 2.0 + radius * cos(angle)),
                   (guint32)(size->height / 2.0 + radius * sin(angle))};
}

static guint8 *frame_of(const Tracker *tracker, guint frame)
{
    return tracker->video + frame * tracker->frame_bytes;
}

static const BrBuffer *slot_of(const Tracker *tracker, guint frame)
{
    return tracker->slots[frame % G_N_ELEMENTS(tracker->slots)];
}

static void make_video(BrBench *bench, const Tracker *tracker)
{
    gpointer kernel = br_kernel(bench, "make_frame");
    const BrGrid grid =
        BR_GRID_2D(br_divide_up(tracker->size.width, FILL_GROUP), tracker->size.height, FILL_GROUP, 1);
    for (guint frame = 0; frame < tracker->size.frames && br_ok(bench); frame++) {
        const Motion motion = motion_at(&tracker->size, frame);
        br_launch(bench, kernel, grid, BR_BUFFER(slot_of(tracker, frame)), BR_UINT(frame),
                  BR_FLOAT(1 / motion.scale), BR_FLOAT(motion.x), BR_FLOAT(motion.y));
        br_enqueue_download(bench, slot_of(tracker, frame), 0, frame_of(tracker, frame),
                            tracker->frame_bytes);
    }
    br_finish(bench);
}

static double prepare(BrBench *bench, gpointer state)
{
    Tracker *tracker = state;
    tracker->items = SLICE_ITEMS * br_parameter(bench, "SLICES", 1);
    tracker->blend = br_kernel(bench, "blend");
    tracker->correlate = br_kernel(bench, "correlate");
    tracker->locate = br_kernel(bench, "locate");
    make_video(bench, tracker);
    return 1;
}

static void follow(BrBench *bench, const Tracker *tracker, guint frame)
{
    const Geometry *size = &tracker->size;
    const BrGrid points = BR_GRID(size->points, tracker->items);
    const BrBuffer *pixels = slot_of(tracker, frame);
    if (frame > 0) {
        br_launch(bench, tracker->correlate, BR_GRID(size->points * PARTS, tracker->items),
                  BR_BUFFER(tracker->scores), BR_BUFFER(pixels), BR_BUFFER(tracker->templates),
                  BR_BUFFER(tracker->moments), BR_BUFFER(tracker->tracks), BR_UINT(frame - 1));
        br_launch(bench, tracker->locate, points, BR_BUFFER(tracker->tracks), BR_BUFFER(tracker->scores),
                  BR_UINT(frame - 1));
    }
    if (frame % size->blend_period == 0)
        br_launch(bench, tracker->blend, points, BR_BUFFER(tracker->templates), BR_BUFFER(tracker->moments),
                  BR_BUFFER(pixels), BR_BUFFER(tracker->tracks), BR_UINT(frame), BR_FLOAT(old_share));
}

/* One lane uploads a batch of frames while the other works on the batch before. */
static void step(BrBench *bench, gpointer state)
{
    const Tracker *tracker = state;
    const Geometry *size = &tracker->size;
    br_enqueue_upload(bench, tracker->tracks, 0, tracker->starts, size->points * sizeof(Pixel));
    for (guint frame = 0; frame < size->frames + BATCH; frame++) {
        if (frame % BATCH == 0)
            br_finish(bench);
        br_use_lane(bench, 1);
        if (frame < size->frames)
            br_enqueue_upload(bench, slot_of(tracker, frame), 0, frame_of(tracker, frame),
                              tracker->frame_bytes);
        br_use_lane(bench, 0);
        if (frame >= BATCH)
            follow(bench, tracker, frame - BATCH);
    }
    br_enqueue_download(bench, tracker->tracks, 0, tracker->host_tracks, tracker->tracks->size);
    br_finish(bench);
}

static void poison(BrBench *bench, gpointer state)
{
    const Tracker *tracker = state;
    for (gsize i = 0; i < G_N_ELEMENTS(tracker->slots); i++)
        br_poison(bench, tracker->slots[i]);
    br_poison(bench, tracker->templates);
    br_poison(bench, tracker->moments);
    br_poison(bench, tracker->tracks);
    br_host_output(bench, tracker->host_tracks, tracker->tracks->size, BR_ELEMENT_WORD);
    br_output(bench, tracker->scores, BR_ELEMENT_FLOAT);
}

static Pixel tracked(const Tracker *tracker, guint frame, guint point)
{
    return tracker->host_tracks[frame * tracker->size.points + point];
}

static void check_track(BrBench *bench, const Tracker *tracker, guint point)
{
    for (guint frame = 0; frame < tracker->size.frames; frame++) {
        const Motion motion = motion_at(&tracker->size, frame);
        const Pixel start = tracker->starts[point], found = tracked(tracker, frame, point);
        const double x = motion.scale * start.x + motion.x, y = motion.scale * start.y + motion.y;
        br_expect(bench, hypot(found.x - x, found.y - y) <= (frame > 0 ? track_tolerance : 0),
                  "in frame %u, point %u is at (%u, %u), not (%.1f, %.1f)", frame, point, found.x, found.y, x,
                  y);
    }
}

/* The top left corner of the template's square around `middle`. */
static const guint8 *patch_at(const Tracker *tracker, guint frame, Pixel middle)
{
    const Geometry *size = &tracker->size;
    return frame_of(tracker, frame) + (middle.y - size->side / 2) * size->width + (middle.x - size->side / 2);
}

static void blend_template(const Geometry *size, double *template, const guint8 *patch, double kept)
{
    for (guint y = 0; y < size->side; y++)
        for (guint x = 0; x < size->side; x++, template ++)
            *template = kept * *template + (1 - kept) * patch[y * size->width + x];
}

static double correlation(const Geometry *size, const double *template, const guint8 *patch)
{
    double t = 0, tt = 0, p = 0, pp = 0, tp = 0;
    for (guint y = 0; y < size->side; y++) {
        for (guint x = 0; x < size->side; x++, template ++) {
            const double pixel = patch[y * size->width + x];
            t += *template;
            tt += *template * *template;
            p += pixel;
            pp += pixel * pixel;
            tp += *template * pixel;
        }
    }
    const double area = size->side * size->side;
    return (area * tp - t * p) / sqrt((area * tt - t * t) * (area * pp - p * p));
}

static void check_score(BrBench *bench, const Tracker *tracker, guint index)
{
    const Geometry *size = &tracker->size;
    g_assert(size->points > 0);
    const guint offset = index % (OFFSETS * OFFSETS), search = index / (OFFSETS * OFFSETS);
    const guint point = search % size->points, earlier = search / size->points;
    double template[MOST_SIDE * MOST_SIDE] = {0};
    for (guint blended = 0; blended <= earlier; blended += size->blend_period)
        blend_template(size, template, patch_at(tracker, blended, tracked(tracker, blended, point)),
                       blended > 0 ? old_share : 0);
    const Pixel from = tracked(tracker, earlier, point);
    const Pixel middle = {from.x + offset % OFFSETS - REACH, from.y + offset / OFFSETS - REACH};
    float score = 0;
    br_download(bench, tracker->scores, index * sizeof score, &score, sizeof score);
    br_expect_near(bench, score, correlation(size, template, patch_at(tracker, earlier + 1, middle)),
                   score_tolerance, "score", index);
}

/* The tracks come first, since the rest reads the video where they lead. A search of fewer offsets or pixels
 * could find the same tracks, so the device checks all scores, and the host confirms that on samples. */
static void check(BrBench *bench, gpointer state)
{
    const Tracker *tracker = state;
    const Geometry *size = &tracker->size;
    for (guint point = 0; point < size->points; point++)
        check_track(bench, tracker, point);
    const BrBuffer *video = br_buffer_from(bench, tracker->video, size->frames * tracker->frame_bytes);
    const BrBuffer *tracks = br_buffer_from(bench, tracker->host_tracks, tracker->tracks->size);
    const BrGrid searches = BR_GRID((guint64)size->points * (size->frames - 1), SLICE_ITEMS);
    br_expect_no_mismatch(bench, "the weighted sum of the scores in column", br_kernel(bench, "check_scores"),
                          searches, BR_BUFFER(tracker->scores), BR_BUFFER(video), BR_BUFFER(tracks),
                          BR_UINT(size->blend_period), BR_FLOAT(old_share));
    br_expect_no_mismatch(bench, "the score of move", br_kernel(bench, "check_moves"), searches,
                          BR_BUFFER(tracker->scores), BR_BUFFER(tracks));
    for (guint sample = 0; sample < SAMPLED_SCORES && br_ok(bench); sample++)
        check_score(bench, tracker,
                    (guint)br_sample_index(bench, sample, tracker->scores->size / sizeof(float)));
}

static void allocate(BrBench *bench, Tracker *tracker)
{
    const Geometry *size = &tracker->size;
    const guint64 points = size->points, pitch = br_divide_up(size->side, 4) * 4;
    tracker->frame_bytes = (guint64)size->width * size->height;
    for (gsize i = 0; i < G_N_ELEMENTS(tracker->slots); i++)
        tracker->slots[i] = br_buffer(bench, tracker->frame_bytes);
    tracker->templates = br_buffer(bench, points * size->side * pitch * sizeof(float));
    tracker->moments = br_buffer(bench, points * sizeof(float[2]));
    tracker->tracks = br_buffer(bench, points * size->frames * sizeof(Pixel));
    tracker->scores = br_buffer(bench, points * (size->frames - 1) * sizeof(float[OFFSETS][OFFSETS]));
    tracker->video = br_pinned(bench, size->frames * tracker->frame_bytes);
    tracker->host_tracks = br_pinned(bench, tracker->tracks->size);
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const Geometry *size = &geometries[br_scale(bench)];
    Tracker tracker = {.size = *size};
    for (guint point = 0; point < size->points; point++)
        tracker.starts[point] = start_of(size, point);
    allocate(bench, &tracker);
    br_define(bench, "FRAME_WIDTH=%u FRAME_HEIGHT=%u POINTS=%u SIDE=%u", size->width, size->height,
              size->points, size->side);
    br_define(bench, "SEED=%d REACH=%d MOST_MOVEMENT=%d PARTS=%d SLICE_ITEMS=%d FILL_GROUP=%d", SEED, REACH,
              MOST_MOVEMENT, PARTS, SLICE_ITEMS, FILL_GROUP);
    const BrTask task = {
        .gpu_variants = "SLICES=8",
        .cpu_variants = "SLICES=1",
        .clock = BR_CLOCK_HOST,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &tracker);
    br_detail_count(bench, "frames", size->frames);
    br_report(bench, br_key(bench), timing.seconds, BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"heartwall", run, NULL}, {0}};

const BrWorkload br_workload_heartwall = {.name = "heartwall", .source = "heartwall.cl", .cases = cases};
