/** The style and the script of the HTML report. */

export const REPORT_STYLE = /* css */ `
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
body { margin: 1.5rem; }
section { margin-top: 1.5rem; border-top: 1px solid #8886; }
h2 { font-size: 1.1rem; overflow-wrap: anywhere; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; }
input { vertical-align: middle; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(max(15rem, 23%), 1fr)); gap: 1rem; }
figure { margin: 0; min-width: 0; }
figcaption { display: flex; align-items: center; gap: 0.5rem; height: 2rem; }
.split { flex: 1; min-width: 0; }
.view { overflow: auto; max-height: 70vh; outline: 1px solid #8886; cursor: zoom-in; }
.stage { position: relative; width: calc(var(--width) * var(--zoom) * 1px); height: calc(var(--height) * var(--zoom) * 1px); }
img { position: absolute; transform: scale(var(--zoom)); transform-origin: 0 0; image-rendering: var(--sampling); }
.stage, .cover { background: repeating-conic-gradient(#fff 0 25%, #ddd 0 50%) 0 0 / 16px 16px; overflow: hidden; }
.cover { position: absolute; height: 100%; width: var(--split, 50%); border-right: 1px solid #f0f; }
`;

export const REPORT_SCRIPT = /* js */ `
async function setUp(section) {
  const images = [...section.querySelectorAll('img')];
  const views = [...section.querySelectorAll('.view')];
  const zoomInput = section.querySelector('.zoom');
  if (images.length === 0) return zoomInput.parentElement.remove();
  await Promise.allSettled(images.map((image) => image.decode()));
  const width = Math.max(...images.map((image) => image.naturalWidth));
  section.style.setProperty('--width', width);
  section.style.setProperty('--height', Math.max(...images.map((image) => image.naturalHeight)));

  // The slider shows the actual image, under a cover of adjustable width that holds the expected one.
  const slider = section.querySelector('.slider');
  if (slider) {
    const cover = Object.assign(document.createElement('div'), { className: 'cover' });
    cover.append(images[0].cloneNode());
    slider.querySelector('.stage').append(images[1].cloneNode(), cover);
    slider.querySelector('.split').oninput = splitWhatShows;
  }
  function splitWhatShows() {
    const view = slider?.querySelector('.view');
    if (!view) return;
    const share = slider.querySelector('.split').value / 100;
    slider.style.setProperty('--split', view.scrollLeft + share * Math.min(view.clientWidth, width * zoom) + 'px');
  }

  let zoom = 1;
  function zoomAbout(exponent, x, y) {
    const [imageX, imageY] = [(views[0].scrollLeft + x) / zoom, (views[0].scrollTop + y) / zoom];
    zoomInput.value = exponent;
    zoom = 2 ** zoomInput.value;
    section.style.setProperty('--zoom', zoom);
    section.style.setProperty('--sampling', zoom < 1 ? 'auto' : 'pixelated');
    section.querySelector('output').value = Math.round(zoom * 100) + '%';
    for (const view of views) view.scrollTo(imageX * zoom - x, imageY * zoom - y);
    splitWhatShows();
  }
  zoomInput.oninput = () => zoomAbout(zoomInput.value, views[0].clientWidth / 2, views[0].clientHeight / 2);
  for (const view of views) {
    view.onscroll = () => {
      for (const other of views) if (other !== view) other.scrollTo(view.scrollLeft, view.scrollTop);
      splitWhatShows();
    };
    view.firstChild.onclick = ({ clientX, clientY, shiftKey }) => {
      const { left, top } = view.getBoundingClientRect();
      zoomAbout(Math.round(zoomInput.value) + (shiftKey ? -1 : 1), clientX - left, clientY - top);
    };
  }
  const fit = Math.log2(views[0].clientWidth / width);
  zoomInput.min = Math.min(fit, 0);
  zoomAbout(fit, 0, 0);
}
document.querySelectorAll('section').forEach(setUp);
`;
