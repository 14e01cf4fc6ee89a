package dev.verge.fleet.site;

/**
 * How a job is doing.
 *
 * @param checkpointed whether it has completed a checkpoint
 * @param failedAt the time of its latest failure, which tells one from the next; else 0
 * @param failure that failure's cause, in a line
 */
public record Health(boolean checkpointed, long failedAt, String failure) {}
