/* Telling the time, and waiting. */
#ifndef WEND_BASE_CLOCK_H
#define WEND_BASE_CLOCK_H

#include <stdint.h>
#include <sys/stat.h>
#include <time.h>

enum { MS_PER_SECOND = 1000, NS_PER_MS = 1000 * 1000 };

static inline int64_t clock_ns_of(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * MS_PER_SECOND * NS_PER_MS + (uint64_t)time.tv_nsec);
}

/* A file's mtime and ctime. macOS has its own names for them. */
#ifdef HAVE_STRUCT_STAT_ST_MTIMESPEC
#define CLOCK_FILE_TIME(status, letter) clock_ns_of((status)->st_##letter##timespec)
#else
#define CLOCK_FILE_TIME(status, letter) clock_ns_of((status)->st_##letter##tim)
#endif

static inline int64_t clock_modified_ns(const struct stat *status)
{
    return CLOCK_FILE_TIME(status, m);
}

static inline int64_t clock_changed_ns(const struct stat *status)
{
    return CLOCK_FILE_TIME(status, c);
}

/* Since 1970, as the times of files are. */
static inline int64_t clock_wall_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return clock_ns_of(now);
}

/* For durations: it never goes back. */
static inline int64_t clock_steady_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return clock_ns_of(now) / NS_PER_MS;
}

static inline void clock_sleep_ms(int ms)
{
    struct timespec pause = {ms / MS_PER_SECOND, (long)(ms % MS_PER_SECOND) * NS_PER_MS};
    nanosleep(&pause, NULL);
}

#endif
