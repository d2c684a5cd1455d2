import { lensBlur, Scene } from 'tilewright';
import { View } from 'tilewright/canvas';
import { byId, coalesce, showBins, showPasses } from './panels.ts';
import { type Picture, PICTURES } from './pictures.ts';

/** The passes are timed in an extra frame, once the picture has been still for this long. */
const STILL_MILLISECONDS = 200;

const sceneMenu = byId<HTMLSelectElement>('scene');
const backendMenu = byId<HTMLSelectElement>('backend');
const fileInput = byId<HTMLInputElement>('file');
const blurSlider = byId<HTMLInputElement>('blur');
const binsBox = byId<HTMLInputElement>('show-bins');

const say = (message: unknown): void => {
  byId('message').textContent = message instanceof Error ? message.message : String(message);
};

let picture: Picture;
/** The radius of the blur in the units of the scene, which keeps it the same on the screen at any zoom. */
let blurRadius = 0;
let stillTimer = 0;

const updatePasses = coalesce(() => showPasses(view), say);
const updateBins = coalesce(async () => {
  if (binsBox.checked) await showBins(view, picture.scene);
  if (!binsBox.checked) byId('bins').replaceChildren();
}, say);

const view: View = await View.create(byId<HTMLCanvasElement>('picture'), {
  interactive: true,
  onError: say,
  onFrame({ milliseconds }) {
    byId('frame').textContent = milliseconds.toFixed(1);
    byId('zoom').textContent = `${view.camera.zoom.toLocaleString('en', { maximumSignificantDigits: 3 })}×`;
    backendMenu.value = view.renderer.backend.kind;
    updateBins();
    clearTimeout(stillTimer);
    stillTimer = window.setTimeout(updatePasses, STILL_MILLISECONDS);
  },
});

function applyBlur(): void {
  blurRadius = blurSlider.valueAsNumber / view.camera.zoom;
  view.scene = picture.scene;
  if (blurRadius === 0) return;
  view.scene = new Scene();
  view.scene.pushLayer({ filter: lensBlur(blurRadius, { sides: 6, colorSpace: 'linear' }) });
  view.scene.place(picture.scene);
}

/** Runs before the view's own frame callback, so that no frame is drawn with the radius of another zoom. */
function followZoom(): void {
  if (blurRadius !== blurSlider.valueAsNumber / view.camera.zoom) applyBlur();
  requestAnimationFrame(followZoom);
}

const fit = (): void => view.camera.fit([0, 0, picture.width, picture.height], 16);

function show(next: Picture): void {
  picture = next;
  view.background = picture.background;
  fit();
  applyBlur();
}

function showChosen(): void {
  say('');
  history.replaceState(null, '', `#${sceneMenu.value}`);
  show(PICTURES[sceneMenu.value].build());
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  const { parseSvg } = await import('tilewright/svg');
  const warnings: string[] = [];
  const bytes = new Uint8Array(await file.arrayBuffer());
  const svg = await parseSvg(bytes, { fileName: file.name, onWarning: ({ message }) => warnings.push(message) });
  show({ ...svg.toScene(), background: 'white' });
  sceneMenu.selectedIndex = -1;
  say(warnings.join('\n'));
}

sceneMenu.append(...Object.entries(PICTURES).map(([name, { title }]) => new Option(title, name)));
if (Object.hasOwn(PICTURES, location.hash.slice(1))) sceneMenu.value = location.hash.slice(1);
sceneMenu.onchange = showChosen;
backendMenu.onchange = () =>
  view.setBackend(backendMenu.value as 'gpu' | 'cpu').catch((error: unknown) => {
    backendMenu.value = view.renderer.backend.kind;
    say(error);
  });
fileInput.onchange = () => openFile(fileInput.files?.[0]).catch(say);
binsBox.onchange = updateBins;
byId('fit').onclick = fit;
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]).catch(say);
};

showChosen();
followZoom();
