"""The text in which words are counted until a visitor pastes another. Written for this project."""

STORY = """
Every morning the keeper walks down to the river and unties the boat. She looks at the sky, she
looks at the water, and she waits for the bell. When the bell rings, she rows across the river.

On Monday the baker waits on the bank with a basket of bread. The baker steps into the boat, and
she rows across the river. The baker pays with a loaf and walks up to the market.

On Tuesday the doctor waits on the bank with a bag of bottles. The doctor steps into the boat, and
she rows across the river. The doctor pays with a coin and walks up to the mill.

On Wednesday a goat waits on the bank with nothing at all. The goat steps into the boat, and she
rows across the river. The goat eats the loaf and runs across the field.

On Thursday it rains. It rains on the river, it rains on the boat, and it rains on the keeper.
Nobody rings the bell. She looks at the sky, she looks at the water, and she mends the oar.

On Friday the river is high and the road is under water. The baker cannot walk to the market. The
doctor cannot walk to the mill. The goat stands on the roof and looks at the water. So the keeper
unties the boat. She rows across the field, she rows across the road, and she rows up to the mill.
The baker steps into the boat. The doctor steps into the boat. The goat jumps into the boat and
eats the bread.

On Saturday the river is low again. The baker walks across the field and brings a loaf. The doctor
walks across the road and brings a coin. The goat walks across the garden and brings nothing at all.

On Sunday the keeper sleeps. The boat sleeps by the river, and the river runs down to the sea. Then
somebody rings the bell. She looks at the sky, she looks at the bank, and she sees the goat. She
walks down to the river and unties the boat, and she rows across the river.
"""
