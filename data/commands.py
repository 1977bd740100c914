"""Which slash commands Discord was last given."""

from data.database import Session


async def fingerprint(db: Session, application_id: int) -> str | None:
    row = await db.row("SELECT fingerprint FROM synced_commands WHERE application_id = ?", (application_id,))
    return row["fingerprint"] if row else None


async def save_fingerprint(db: Session, application_id: int, fingerprint: str) -> None:
    await db.write("REPLACE INTO synced_commands VALUES (?, ?)", (application_id, fingerprint))
