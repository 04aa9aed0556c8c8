// The one place that names the polling schemes.

#include "threads/safepoint.h"

extern const PollingScheme global_flag_polling, guard_page_polling, thread_flag_polling;

const PollingScheme *const polling_schemes[] = {&thread_flag_polling, &global_flag_polling,
                                                &guard_page_polling, NULL};
