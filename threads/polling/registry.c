// The one place that names the polling schemes.

#include "threads/safepoint.h"

extern const PollingScheme code_patch_polling, every_op_polling, global_flag_polling, guard_page_polling,
    none_polling, thread_flag_polling;

const PollingScheme *const polling_schemes[] = {&thread_flag_polling,
                                                &every_op_polling,
                                                &global_flag_polling,
                                                &guard_page_polling,
                                                &code_patch_polling,
                                                &none_polling,
                                                NULL};
