// The table of functions through which the JDK's management libraries question the VM. The JDK ships no
// header for it, so its layout is repeated here, as JDK 21 and 25 have it. Each file defines the structures
// and codes that its own functions take.
#pragma once

#include "core/jdk/entry.h"

typedef struct ManagementTable {
    void *reserved[2];
    void *get_version;
    void *get_optional_support;
    void *get_thread_info;
    void *get_memory_pools;
    void *get_memory_managers;
    void *get_pool_usage;
    void *get_peak_pool_usage;
    void *get_total_allocated_bytes;
    void *get_allocated_bytes_of_one;
    void *get_allocated_bytes_of_many;
    void *get_memory_usage;
    void *get_long_attribute;
    void *get_bool_attribute;
    void *set_bool_attribute;
    void *get_long_attributes;
    void *find_monitor_deadlocks;
    void *get_cpu_time;
    void *get_flag_names;
    void *get_flags;
    void *get_internal_thread_times;
    void *reset_statistic;
    void *set_pool_sensor;
    void *set_pool_threshold;
    void *get_pool_collection_usage;
    void *get_collection_attributes;
    void *get_last_collection;
    void *get_cpu_time_of_one;
    void *get_cpu_time_of_many;
    void *dump_heap;
    void *find_deadlocks;
    void *set_flag;
    void *spare;
    void *dump_threads;
    void *set_collection_notification;
    void *diagnostic_commands[5];
} ManagementTable;

// Each of these enters the functions of one file.
void management_add_attributes(ManagementTable *table);
void management_add_collectors(ManagementTable *table);
void management_add_flags(ManagementTable *table);
void management_add_notifications(ManagementTable *table);
void management_add_pools(ManagementTable *table);
void management_add_threads(ManagementTable *table);

// How many flags `get_flags` knows.
size_t management_flag_count(void);
