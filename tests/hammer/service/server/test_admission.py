import asyncio

from hammer.service.server.admission import AdmissionQueue


def test_requests_are_admitted_in_order_and_a_cancelled_one_loses_nothing():
    async def scenario():
        queue = AdmissionQueue(workers=2, bound=2)
        first = await queue.take(1)
        wide, narrow = asyncio.create_task(queue.take(2)), asyncio.create_task(queue.take(1))
        await asyncio.sleep(0)
        assert (queue.busy, queue.waiting) == (1, 2)  # The narrow one does not jump the queue.
        queue.give_back(first)
        wide.cancel()  # Its turn has come, but it has not woken yet.
        await narrow
        assert (queue.busy, queue.waiting) == (1, 0)

    asyncio.run(scenario())
