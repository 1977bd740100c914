"""Filling in /setup's form."""

SETTINGS = "SELECT channel_id, zone, hour, role_id, has_threads, language FROM servers"


async def choose(person, form, step, *values):
    custom_id = next(each["custom_id"] for each in form.controls if f":{step}:" in each["custom_id"])
    await person.actor.select(form.handle, list(values), custom_id=custom_id)
