import { Path } from 'tilewright';
import { View } from 'tilewright/canvas';

const view = await View.create(document.querySelector('canvas')!, { interactive: true });
view.scene.fillCircle(160, 160, 120, 'tomato');
view.scene.stroke(Path.parse('M100 165l40 40 80-90'), 'white', { width: 24, cap: 'round', join: 'round' });
