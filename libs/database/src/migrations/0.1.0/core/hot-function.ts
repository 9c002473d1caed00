/**
 * The settings of a function on the hot path. Its plans are cached, often while the tables are still tiny, so they
 * are pinned to the index probes that stay right as the tables grow.
 */
export const HOT_FUNCTION = `LANGUAGE plpgsql
  SET plan_cache_mode = force_generic_plan SET jit = off SET enable_seqscan = off SET enable_bitmapscan = off
  SET enable_hashjoin = off SET enable_mergejoin = off`;
