package dev.hotpart.runtime.transfer;

import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.definition.TableDefinition;

/** Hears how a transfer is going. A method may throw to stop it. Calls may come from several threads. */
public interface Progress {
    /** Something that was assumed or left out. */
    void note(String note);

    /** A row that was not written. */
    default void badRow(String table, BadFile problem) {
        throw problem;
    }

    /** DynamoDB would not create a table. If this returns, the table's items are passed over. */
    default void refused(TableDefinition table, Refusal refusal) {
        throw table.place()
                .problem("DynamoDB refuses the table " + BadFile.quoted(table.name()) + ": " + refusal.getMessage());
    }

    /** A table was created, but one of its settings could not be made in time. Its items are still written. */
    default void unfinished(String note) {
        note(note);
    }

    default void created(String table) {}

    /** More items have been written to a table, deleted from it or read from it. */
    default void moved(String table, int items) {}
}
