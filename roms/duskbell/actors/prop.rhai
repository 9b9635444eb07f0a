// A picture for a scene, which does nothing of its own. The script that creates it chooses its sprite.

const SPRITE = "queen-tired";
